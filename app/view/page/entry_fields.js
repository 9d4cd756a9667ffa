// Fields and lists for the entries of the draft: objects, decals and lamps.

import { gestureStep } from "./changes.js";
import { all, byId, element, iconButton, setChildren } from "./dom.js";
import { showText } from "./fields.js";
import { clamp } from "./vectors.js";

// `act(value, step)` follows a slider, a colour or a text as it changes.
export function onInput(id, act) {
  byId(id).addEventListener("input", ({ target }) => {
    act(target.type === "range" ? target.valueAsNumber : target.value, gestureStep(id));
  });
}

export const onClick = (id, act) => byId(id).addEventListener("click", act);

// `act(number, index, step)` is called for each number field in the element. `show` puts back what is in force,
// also after an entry that is no number.
export function onNumbers(id, act, show) {
  all("input", byId(id)).forEach((input, index) => input.addEventListener("change", () => {
    if (Number.isFinite(input.valueAsNumber)) act(input.valueAsNumber, index, gestureStep(id));
    show();
  }));
}

// They are shown to about a hundredth of `step`.
export function showNumbers(id, numbers, step = 1) {
  const decimals = clamp(2 - Math.round(Math.log10(step)), 0, 12);
  all("input", byId(id)).forEach((input, index) => showText(input, String(Number(numbers[index].toFixed(decimals)))));
}

export const showRow = (id, isShown) => (byId(id).closest("label, .row").hidden = !isShown);

// A scene file's colour is a grey, linear RGB, or sRGB as text.
export function hexOf(color) {
  if (typeof color === "string") return color.slice(0, 7);
  const encoded = (linear) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
  const code = (linear) => Math.round(255 * encoded(clamp(linear, 0, 1))).toString(16).padStart(2, "0");
  return `#${(Array.isArray(color) ? color.slice(0, 3) : [color, color, color]).map(code).join("")}`;
}

// A list whose rows can be chosen and removed. Returns a function that takes each row's `[label, note]`, and the
// chosen index.
export function entryList(id, { choose, remove }) {
  const list = byId(id);
  const row = ([label, note], index) => element("li", {},
    element("button", { className: "quiet", onclick: () => choose(index) },
      element("span", {}, label), element("span", { className: "faint" }, note)),
    iconButton("remove", `Remove ${label}`, () => remove(index)));

  return (rows, chosen) => {
    const focused = all("button", list).indexOf(document.activeElement);
    const items = rows.map(row);
    items.forEach((item, index) => (item.firstChild.ariaPressed = index === chosen));
    setChildren(list, items);
    list.hidden = rows.length === 0;
    if (focused >= 0) (all("button", list)[focused] ?? list.parentElement.querySelector("button:not(li *)")).focus();
  };
}
