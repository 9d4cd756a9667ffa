// The panel's controls for the picture's options. A control with `data-option` sets the flag named by its id,
// and a list with `data-choices` offers the values that the library lists for that flag.

import { change, gestureStep, includesEveryChange, setOptions } from "./changes.js";
import { all, byId, setChildren } from "./dom.js";
import { choicesNamed, namedChoices, onChoice, showChoice, showSlider, showText, valueOfNamed } from "./fields.js";
import { isLegacy, onScene, scene } from "./scene.js";

const MOVERS_SECONDS = 10; // movers have no end

function bindOption(control) {
  const isSlider = control.type === "range";
  control.addEventListener(isSlider ? "input" : "change", () => {
    if (isSlider) showSlider(control, control.value);
    setOptions({ [control.id]: control.value.trim() || null }, isSlider ? gestureStep(control.id) : undefined);
  });
}

function showOption(control, value) {
  if (control.type === "range") showSlider(control, value ?? control.defaultValue);
  else if (control.type !== "text") showChoice(control, value ?? "");
  else showText(control, value ?? "");
}

function enableGroups() {
  for (const group of all("[data-needs-scene]")) group.disabled = !scene.state.scene;
  for (const group of all("[data-needs-tables]")) group.disabled = !scene.state.scene || isLegacy();
  for (const note of all("[data-if-legacy]")) note.hidden = !isLegacy();
}

export function startControls({ options, aovs, devices }) {
  for (const select of all("[data-choices]")) select.append(...choicesNamed(options[select.id].value));
  byId("aov").append(...choicesNamed(aovs));
  for (const { id, name } of devices) byId("device").append(new Option(`${id}: ${name}`, id));

  all("[data-option]").forEach(bindOption);
  onChoice("aov", (aov) => change({ aov }));
  onScene("tree", enableGroups);
}

// Fills the lists of variants and animations, and returns the current options as values of those lists.
function offerPoses({ variants = [], animations = [], movers = 0 }, options) {
  const names = animations.map(({ name }) => name);
  const usualAnimations = [new Option("The first", ""), new Option("All", "all")];
  setChildren(byId("variant"), [new Option("As in the file", ""), ...namedChoices(variants, "Variant")]);
  setChildren(byId("animation"), [...usualAnimations, ...namedChoices(names, "Animation")]);
  const seconds = Math.max(movers > 0 ? MOVERS_SECONDS : 0, ...animations.map(({ duration }) => duration));
  byId("time").max = seconds;

  const offered = { variant: variants.length > 0, animation: animations.length > 1, time: seconds > 0 };
  for (const [id, isOffered] of Object.entries(offered)) byId(id).parentElement.hidden = !isOffered;
  byId("pose").hidden = !Object.values(offered).includes(true);
  return { variant: valueOfNamed(variants, options.variant), animation: valueOfNamed(names, options.animation) };
}

export function showControls(state) {
  enableGroups();
  for (const control of all("[data-needs-stone]")) control.hidden = !state.scene?.is_stone;
  if (!includesEveryChange(state)) return; // stale state would move a slider back during a drag

  const options = { ...state.options, ...offerPoses(state.scene ?? {}, state.options) };
  for (const control of all("[data-option]")) showOption(control, options[control.id]);
  showChoice(byId("aov"), state.aov ?? "");
}
