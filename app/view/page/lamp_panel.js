// The controls that add, choose, edit and remove lamps.

import { byId, setText } from "./dom.js";
import { editDraft, keyEdits, onDraft } from "./draft.js";
import { entryList, hexOf, onClick, onInput, onNumbers, showNumbers, showRow } from "./entry_fields.js";
import { onChoice, showChoice, showSlider } from "./fields.js";
import { startLampHandles } from "./lamp_handles.js";
import {
  additionEdits, highlightAt, KIND_NAMES, lampAt, lampEdits, lampEntries, orbitedTo, subject, usualLamp,
} from "./lamps.js";
import { lengthText, lengthUnit } from "./objects.js";
import { askForPoint } from "./picking.js";
import { scene } from "./scene.js";
import { toast } from "./toasts.js";
import { degrees, minus, radians, short, spherical, times } from "./vectors.js";
import { currentView } from "./view_space.js";
import { capitalised } from "./words.js";

const KELVINS = { white: 6500, A: 2856 };
const INNER_CONE_SHARE = 0.5;

let chosen = null; // an index
let [showList, redraw] = [null, null];

const labelOf = (index) => capitalised(lampEntries()[index].name?.replaceAll("_", " ") ?? `lamp ${index + 1}`);
const change = (changes, step) => editDraft(lampEdits(chosen, changes), step);
const set = (values, step) => editDraft(keyEdits(["light", chosen], values), step);
const orbit = (changes, step) => change({ position: orbitedTo(lampAt(chosen), changes) }, step);

function choose(index) {
  chosen = index;
  show();
  redraw();
}

function add(stem, lamp) {
  editDraft(additionEdits(stem, lamp));
  choose(lampEntries().length - 1);
}

function remove(index) {
  chosen = chosen === index ? null : chosen > index ? chosen - 1 : chosen;
  editDraft([{ key: lampEntries().length > 1 ? ["light", index] : ["light"], value: null }]);
}

async function askForHighlight(act) {
  if (!currentView()) return toast("Choose a view that is not all around.");
  const hit = await askForPoint("Choose where the highlight goes");
  return hit && act(hit);
}

function aimAt(hit) {
  if (lampEntries()[chosen]) change(highlightAt(currentView(), hit, lampAt(chosen)));
}

function setKelvins(kelvins, step) {
  set({ temperature: kelvins === KELVINS.white ? null : kelvins, illuminant: null }, step);
}

function showFields(entry, lamp) {
  const { azimuth, elevation } = spherical(minus(lamp.position, lamp.target));
  const { name, factor } = lengthUnit();
  const light = entry.temperature ?? entry.illuminant;
  const kelvins = KELVINS[light] ?? (Number(light) || KELVINS.white);
  const beam = 2 * (entry.cone?.[1] ?? 45);
  const showAngle = (id, angle) => showSlider(byId(id), Math.round(angle), `${Math.round(angle)}°`);

  showChoice(byId("lamp-kind"), lamp.kind);
  showSlider(byId("lamp-brightness"), Math.log10(lamp.brightness || 1e-9), `${short(100 * lamp.brightness, 2)}%`);
  showSlider(byId("lamp-size"), Math.log10(lamp.size / subject().size || 1e-9), lengthText(lamp.size));
  showSlider(byId("lamp-distance"), Math.log10(lamp.distance / subject().size), lengthText(lamp.distance));
  showSlider(byId("lamp-kelvins"), kelvins, light === "UV" ? light : `${kelvins} K`);
  showRow("lamp-beam", lamp.kind === "spot");
  showAngle("lamp-beam", beam);
  showAngle("lamp-azimuth", degrees(azimuth));
  showAngle("lamp-elevation", degrees(elevation));
  byId("lamp-color").value = hexOf(entry.color ?? 1);
  setText(byId("lamp-position-unit"), name);
  showNumbers("lamp-position", times(lamp.position, factor), (factor * lamp.distance) / 10);
}

function show() {
  const entries = lampEntries();
  showList(entries.map(({ kind = "point" }, index) => [labelOf(index), KIND_NAMES[kind]?.toLowerCase()]), chosen);
  byId("lamp").hidden = !entries[chosen];
  if (entries[chosen]) showFields(entries[chosen], lampAt(chosen));
}

export function startLamps() {
  showList = entryList("lamps", { choose: (index) => choose(index === chosen ? null : index), remove });
  redraw = startLampHandles({ chosen: () => chosen, choose, labelOf });
  byId("lamp-kind").append(...Object.entries(KIND_NAMES).map(([kind, name]) => new Option(name, kind)));

  onClick("add-lamp", () => scene.state.picture && add("lamp", usualLamp()));
  onClick("add-highlight", () => askForHighlight((hit) => add("highlight", highlightAt(currentView(), hit))));
  onClick("aim-lamp", () => askForHighlight(aimAt));
  onChoice("lamp-kind", (kind) => change({ kind }));
  onInput("lamp-brightness", (power, step) => change({ brightness: short(10 ** power, 2) }, step));
  onInput("lamp-size", (power, step) => change({ size: 10 ** power * subject().size }, step));
  onInput("lamp-beam", (beam, step) => set({ cone: [(INNER_CONE_SHARE * beam) / 2, beam / 2] }, step));
  onInput("lamp-kelvins", setKelvins);
  onInput("lamp-color", (color, step) => set({ color: color === "#ffffff" ? null : color }, step));
  onInput("lamp-azimuth", (angle, step) => orbit({ azimuth: radians(angle) }, step));
  onInput("lamp-elevation", (angle, step) => orbit({ elevation: radians(angle) }, step));
  onInput("lamp-distance", (power, step) => orbit({ distance: 10 ** power * subject().size }, step));
  onNumbers("lamp-position", (number, axis, step) => {
    change({ position: lampAt(chosen).position.with(axis, number / lengthUnit().factor) }, step);
  }, show);
  onDraft(show);
}
