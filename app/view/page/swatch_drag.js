// Dragging a swatch onto the picture, by mouse, pen or finger.

import { edit } from "./changes.js";
import { byId, setText } from "./dom.js";
import { highlight } from "./outlines.js";
import { hitAt, isInPicture, placeOf } from "./picking.js";
import { dressEdits } from "./recipes.js";
import { groupOf, isShown } from "./roles.js";
import { isSelected, selectedParts } from "./selection.js";
import { partAt, wantSurfaces } from "./surfaces.js";
import { swatch } from "./swatches.js";

const SLACK_PIXELS = 8;

const ghost = byId("dragged");
let press = null; // {material, x, y, scrollAxis}, from when a swatch is pressed
let wasDragged = false;

// A selected part stands for the whole selection.
function targetsOf(part, { shiftKey }) {
  if (!(part >= 0)) return [];
  return (isSelected(part) ? selectedParts() : shiftKey ? groupOf(part).parts : [part]).filter(isShown);
}

function onPointerDown({ target, button, isPrimary, pointerType, clientX, clientY }) {
  const tile = button === 0 && isPrimary && target.closest(".tile");
  const scrollAxis = tile && pointerType !== "mouse" && getComputedStyle(tile).touchAction;
  press = tile ? { material: tile.value, x: clientX, y: clientY, scrollAxis } : null;
  wasDragged = false;
}

function onPointerMove(event) {
  if (!press || !event.isPrimary) return;
  if (ghost.hidden) {
    const [x, y] = [event.clientX - press.x, event.clientY - press.y].map(Math.abs);
    if (Math.hypot(x, y) < SLACK_PIXELS || press.scrollAxis === (x > y ? "pan-x" : "pan-y")) return;
    ghost.firstElementChild.replaceChildren(swatch({ material: press.material }));
    wantSurfaces("drag", true);
    ghost.hidden = false;
  }
  ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
  const part = isInPicture(placeOf(event)) ? partAt(placeOf(event)) : -1;
  const targets = targetsOf(part, event);
  const equals = targets.length === 1 && event.pointerType === "mouse" ? groupOf(part).parts.length : 1;
  setText(ghost.lastElementChild, equals > 1 ? `Shift: all ${equals.toLocaleString("en")} equal` : "");
  highlight(targets);
}

function endDrag() {
  wasDragged = !ghost.hidden;
  press = null;
  ghost.hidden = true;
  wantSurfaces("drag", false);
  highlight();
}

async function onPointerUp(event) {
  if (!press) return;
  const { material } = press;
  endDrag();
  const targets = wasDragged ? targetsOf((await hitAt(placeOf(event)))?.part ?? -1, event) : [];
  if (targets.length > 0) edit(dressEdits(targets, material));
}

export function startSwatchDrag(grid) {
  grid.addEventListener("pointerdown", onPointerDown);
  // A swatch that is dragged away and back again has not been clicked. A click by the keyboard has no count.
  const swallow = (event) => wasDragged && event.detail > 0 && event.stopPropagation();
  grid.addEventListener("click", swallow, { capture: true });
  grid.addEventListener("touchmove", (event) => ghost.hidden || event.preventDefault(), { passive: false });
  addEventListener("pointermove", onPointerMove);
  addEventListener("pointerup", onPointerUp);
  addEventListener("pointercancel", () => press && endDrag());
  addEventListener("keydown", ({ key }) => key === "Escape" && press && endDrag());
}
