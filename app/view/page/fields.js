// Showing a value in a list or on a slider.

import { setText } from "./dom.js";

// A flag takes a name or an index. The name reads better, if it tells the entry apart.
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

// The command line and scene files may set what the list does not offer.
export function showChoice(select, value, label = value) {
  const unlisted = select.querySelector("[disabled]");
  if (unlisted && unlisted.value !== value) unlisted.remove();
  if (![...select.options].some((option) => option.value === value)) {
    select.append(Object.assign(new Option(label, value), { disabled: true }));
  }
  if (select.value !== value) select.value = value;
}

export function showSlider(slider, value, text = `${Number(value)}${slider.dataset.unit}`) {
  slider.value = value;
  slider.ariaValueText = text;
  setText(slider.nextElementSibling, text);
}
