// Shows values in drop-down lists and sliders.

import { byId, setText } from "./dom.js";
import { isBeingTyped } from "./typing.js";
import { spoken } from "./words.js";

export const onChoice = (id, act) => byId(id).addEventListener("change", ({ target }) => act(target.value || null));

// `names` is as the library writes choices: "a|b|c".
export const choicesNamed = (names) => names.split("|").map((name) => new Option(spoken(name), name));

// A flag takes a name or an index. The name is used if it is unique, since it reads better.
function valueAt(names, index) {
  const name = names[index];
  return name && names.indexOf(name) === index ? name : String(index);
}

export function valueOfNamed(names, nameOrIndex) {
  return names.includes(nameOrIndex) || !(nameOrIndex in names) ? nameOrIndex : valueAt(names, Number(nameOrIndex));
}

export function namedChoices(names, noun, prefix = "") {
  return names.map((name, index) => new Option(name || `${noun} ${index}`, prefix + valueAt(names, index)));
}

// A value that the list lacks, from the command line or a scene file, is shown as a disabled entry.
export function showChoice(select, value, label = value) {
  const unlisted = select.querySelector("[disabled]");
  if (unlisted && unlisted.value !== value) unlisted.remove();
  if (![...select.options].some((option) => option.value === value)) {
    select.append(Object.assign(new Option(label, value), { disabled: true }));
  }
  if (select.value !== value) select.value = value;
}

export function showText(field, text) {
  if (!isBeingTyped(field) && field.value !== text) field.value = text;
}

export function showSlider(slider, value, text = `${Number(value)}${slider.dataset.unit}`) {
  slider.value = value;
  slider.ariaValueText = text;
  setText(slider.nextElementSibling, text);
}
