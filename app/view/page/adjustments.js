// The controls under the palette, which change the material that the parts have: its finish, colour and a few sliders.

import { edit, gestureStep } from "./changes.js";
import { all, byId, setText } from "./dom.js";
import { showSlider, showText } from "./fields.js";
import { library } from "./library.js";
import { adjuster, canAdjust, finished, finishEdits, lookOf, materialTitle, metalOf, recipeOf } from "./recipes.js";
import { isCurrent, isLegacy, scene } from "./scene.js";
import { markTiles, startTiles, tile } from "./tiles.js";
import { toast } from "./toasts.js";
import { spoken } from "./words.js";

const [finishes, picker, hex] = ["finishes", "color", "color-hex"].map(byId);
const sliders = all("#adjust [data-key]");

let targets = [];
let movement = null; // {step, editsFor}: one movement of a control changes the materials as they were at its start

function adjust(key, value) {
  const step = gestureStep(`${key}-${targets[0]}-${targets.length}`);
  if (movement?.step !== step) movement = { step, editsFor: adjuster(targets, key) };
  edit(movement.editsFor(value), step);
}

function onHexTyped() {
  const digits = hex.value.trim().match(/^#?([\da-f]{3}|[\da-f]{6})$/i)?.[1].toLowerCase();
  if (digits) picker.value = `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
  else toast("Write a colour as six digits of hex, such as #c04020.", "error");
  hex.value = picker.value;
  if (digits && targets.length > 0) edit(adjuster(targets, "base")(picker.value));
}

function showFinishes(part) {
  const { name, finish } = metalOf(part);
  const materials = library.finishes.map((each) => finished(name, each));
  if (finishes.firstChild?.value !== materials[0]) {
    finishes.replaceChildren(...materials.map((material, i) => tile(material, spoken(library.finishes[i]))));
  }
  markTiles(finishes, recipeOf(part).metal ? [finished(name, finish)] : []);
}

function showValues(part) {
  const [look, recipe] = [lookOf(part), recipeOf(part)];
  picker.value = /^#[\da-f]{6}$/i.test(recipe.base) && !look.has_texture ? recipe.base : look.color;
  showText(hex, picker.value);
  for (const slider of sliders) {
    const value = recipe[slider.dataset.key] ?? look[slider.dataset.key] ?? Number(slider.defaultValue);
    showSlider(slider, value, value.toFixed(2));
  }
}

// Of parts in several kinds of material, only those of the first one's kind are adjusted.
export function showAdjustments(parts) {
  const [first] = parts;
  const isOther = first !== targets[0];
  targets = parts.filter((part) => lookOf(part).kind === lookOf(first).kind);
  byId("adjust").hidden = parts.length === 0;
  if (parts.length === 0) return;

  const { kind, gem } = lookOf(first);
  const isAdjustable = targets.every(canAdjust) && !library.cloudyGems.includes(gem);
  setText(byId("adjust-title"), materialTitle(first));
  byId("undress").ariaDisabled = !targets.some((part) => scene.parts.parts[part].rule);
  finishes.hidden = kind !== "metal";
  if (kind === "metal") showFinishes(first);
  for (const slider of sliders) slider.parentElement.hidden = !isAdjustable || !slider.dataset.kinds.includes(kind);
  for (const control of [picker, hex, ...sliders]) control.disabled = isLegacy();
  if (isOther || isCurrent()) showValues(first); // older values would move a slider back during a drag
}

export function startAdjustments() {
  startTiles(finishes, (material) => edit(finishEdits(targets, material.split(":")[1] ?? library.finishes[0])));
  picker.addEventListener("input", () => adjust("base", (hex.value = picker.value)));
  hex.addEventListener("change", onHexTyped);
  byId("undress").addEventListener("click", () => edit([{ dress: targets, material: null }]));
  for (const slider of sliders) {
    slider.addEventListener("input", () => {
      showSlider(slider, slider.value, slider.valueAsNumber.toFixed(2));
      adjust(slider.dataset.key, slider.valueAsNumber);
    });
  }
}
