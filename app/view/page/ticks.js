// The ticks of the Shots tab. The document keeps them under [authoring.shots], as lists of names by kind.

import { edit } from "./changes.js";
import { element } from "./dom.js";
import { currentTree, scene } from "./scene.js";

const unsent = new Map(); // by kind, the ticks that `scene.tree` may not hold yet

export function ticksOf(kind) {
  const ticks = unsent.get(kind) ?? scene.tree.authoring?.shots?.[kind];
  return Array.isArray(ticks) ? ticks : [];
}

export const ticksEdit = (kind, names) => ({ key: ["authoring", "shots", kind], value: names.length > 0 ? names : null });

export async function toggleTick(kind, name) {
  const others = ticksOf(kind).filter((each) => each !== name);
  const ticks = others.length < ticksOf(kind).length ? others : [...others, name];
  unsent.set(kind, ticks);
  edit([ticksEdit(kind, ticks)]);
  await currentTree();
  if (unsent.get(kind) === ticks) unsent.delete(kind);
}

export function tickBox(kind, name, ariaLabel = null) {
  const box = element("input", { type: "checkbox", value: name, ariaLabel, onchange: () => toggleTick(kind, name) });
  box.defaultChecked = ticksOf(kind).includes(name);
  return box;
}
