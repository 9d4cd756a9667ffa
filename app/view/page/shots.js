// The Shots tab: every combination of the ticked cameras, metals, gems and variants, as pictures or turntables.

import { all, byId, element, setControls, setText } from "./dom.js";
import { onDraft } from "./draft.js";
import { choicesNamed, namedChoices, showSlider } from "./fields.js";
import { library } from "./library.js";
import { namedCameras, showNamedCameras, startNamedCameras, viewEdits } from "./named_cameras.js";
import { onTab } from "./panel.js";
import { dressEdits } from "./recipes.js";
import { askForResult } from "./results.js";
import { mainMetalParts, mainStones } from "./roles.js";
import { currentScene, onScene, scene } from "./scene.js";
import { tickBox, ticksOf, toggleTick } from "./ticks.js";
import { markTiles, startTiles, tile } from "./tiles.js";
import { counted, spoken } from "./words.js";

const USUAL_FPS = 24;

let mostShots = 0;

const output = byId("output-kinds").elements.output;
const isVideo = () => output.value === "video";
const variants = () => namedChoices(scene.state?.scene?.variants ?? [], "Variant");
const variantEdits = (value) => [{ key: ["render", "variant"], value }];

// By kind, all that can be ticked, each as {name, label, edits}. `edits` is a function, since few are needed.
function choices() {
  const dressings = (names, parts) =>
    parts.length > 0 ? names.map((name) => ({ name, label: name, edits: () => dressEdits(parts, name) })) : [];
  return {
    cameras: namedCameras().map(({ name, label, view }) => ({ name, label, edits: () => viewEdits(view) })),
    variants: variants().map(({ value, text }) => ({ name: value, label: text, edits: () => variantEdits(value) })),
    metals: dressings(library.metals, mainMetalParts()),
    gems: dressings(library.gems, mainStones()),
  };
}

const ticked = (kind, offered) => offered.filter(({ name }) => ticksOf(kind).includes(name));

// One list of choices for each kind that has a tick.
function axesOf(offers) {
  return Object.entries(offers).map(([kind, offered]) => ticked(kind, offered)).filter((axis) => axis.length > 0);
}

async function render() {
  await currentScene();
  const axes = axesOf(choices());
  const combinations = axes.reduce((sofar, axis) => sofar.flatMap((some) => axis.map((one) => [...some, one])), [[]]);
  const shots = combinations.map((some) => ({
    name: some.map(({ label }) => label).join("-"),
    edits: some.flatMap(({ edits }) => edits()),
  }));
  const frames = Math.round(Number(byId("seconds").value) * Number(scene.state.options.fps ?? USUAL_FPS));
  const format = byId(isVideo() ? "video-format" : "format").value;
  askForResult({ format, ...(isVideo() && { frames }), ...(axes.length > 0 && { shots }) });
}

function showVariants() {
  const row = ({ value, text }) => element("label", { className: "tick" }, tickBox("variants", value), text);
  setControls(byId("variant-ticks"), variants().map(row));
}

function show() {
  if (byId("shots").hidden) return;
  const offers = choices();
  showNamedCameras();
  showVariants();
  for (const kind of ["metals", "gems"]) markTiles(byId(`${kind}-ticks`), ticksOf(kind));
  for (const kind of ["variants", "metals", "gems"]) {
    const names = ticked(kind, offers[kind]).map(({ label }) => (kind === "variants" ? label : spoken(label)));
    byId(`shot-${kind}`).hidden = offers[kind].length === 0;
    setText(byId(`shot-${kind}`).querySelector("summary span"), names.join(", ") || "As shown");
  }
  for (const row of all("[data-output]")) row.hidden = row.dataset.output !== output.value;
  const count = axesOf(offers).reduce((product, axis) => product * axis.length, 1);
  const noun = isVideo() ? "video" : "picture";
  byId("render").disabled = count > mostShots;
  setText(byId("render"), `${count > mostShots ? "At most" : "Render"} ${counted(Math.min(count, mostShots), noun)}`);
}

export function startShots({ picture_formats, video_formats, most_shots }) {
  mostShots = most_shots;
  byId("format").append(...choicesNamed(picture_formats));
  byId("video-format").append(...choicesNamed(video_formats));
  byId("seconds").addEventListener("input", ({ target }) => showSlider(target, target.value));
  startNamedCameras();
  for (const kind of ["metals", "gems"]) {
    const grid = byId(`${kind}-ticks`);
    grid.append(...library[kind].map((name) => tile(name)));
    startTiles(grid, (name) => toggleTick(kind, name));
  }
  byId("output-kinds").addEventListener("change", show);
  byId("render").addEventListener("click", render);
  onDraft(show);
  onScene("current", show);
  onTab(show);
}
