// The ticks of the Shots tab. The document keeps them under [authoring.shots], as lists of names by kind.

import { element } from "./dom.js";
import { editDraft, valueAt } from "./draft.js";

const keyOf = (kind) => ["authoring", "shots", kind];

export function ticksOf(kind) {
  const ticks = valueAt(keyOf(kind));
  return Array.isArray(ticks) ? ticks : [];
}

export const ticksEdit = (kind, names) => ({ key: keyOf(kind), value: names.length > 0 ? names : null });

export function toggleTick(kind, name) {
  const others = ticksOf(kind).filter((each) => each !== name);
  editDraft([ticksEdit(kind, others.length < ticksOf(kind).length ? others : [...others, name])]);
}

export function tickBox(kind, name, ariaLabel = null) {
  const box = element("input", { type: "checkbox", value: name, ariaLabel, onchange: () => toggleTick(kind, name) });
  box.defaultChecked = ticksOf(kind).includes(name);
  return box;
}
