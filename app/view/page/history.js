// Undo and Redo: their buttons and keys.

import { redo, undo } from "./changes.js";
import { byId } from "./dom.js";
import { isBeingTyped } from "./typing.js";

// While text is being typed, the keys are the field's own.
function onKeyDown(event) {
  const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key?.toLowerCase()];
  const isTaken = isBeingTyped(event.target) || event.target.closest("dialog");
  if (!action || !(event.ctrlKey || event.metaKey) || event.altKey || isTaken) return;
  event.preventDefault();
  action();
}

export function startHistory() {
  byId("undo").addEventListener("click", undo);
  byId("redo").addEventListener("click", redo);
  addEventListener("keydown", onKeyDown);
}

export function showHistory({ history }) {
  byId("undo").ariaDisabled = !history.can_undo;
  byId("redo").ariaDisabled = !history.can_redo;
}
