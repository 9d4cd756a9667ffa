// The selected parts, as indices into `scene.parts.parts`.

import { onScene, scene } from "./scene.js";

const events = new EventTarget();
let selected = new Set();
let isAdding = false;
let model = ""; // the file and its number of parts: when either changes, the indices mean other parts

export const selectedParts = () => [...selected];
export const isSelected = (part) => selected.has(part);
export const onSelection = (listener) => events.addEventListener("change", () => listener(selectedParts()));

export function select(parts) {
  selected = new Set(parts);
  events.dispatchEvent(new Event("change"));
}

// Adds the parts to the selection, or takes them out if all are in it.
export function toggle(parts) {
  const given = new Set(parts);
  select(parts.every(isSelected) ? selectedParts().filter((part) => !given.has(part)) : [...selected, ...parts]);
}

// A finger has no Shift key, so a button can make every tap add to the selection.
export function setAdding(isOn) {
  isAdding = isOn;
}

export const wantsToAdd = ({ shiftKey, ctrlKey, metaKey }) => isAdding || shiftKey || ctrlKey || metaKey;

// This listener is the first. Those of the selection are told once all have seen the new parts.
onScene("parts", ({ parts }) => {
  const last = model;
  model = `${parts.length} ${scene.state.file}`;
  if (model === last) return;
  selected = new Set();
  queueMicrotask(() => select([]));
});
