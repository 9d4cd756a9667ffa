// What a click and a double click on the picture do.

import { focusOn, moveCamera } from "./camera.js";
import { byId, setText } from "./dom.js";
import { answerAt, hitAt, isAskingForPoint } from "./picking.js";
import { materialTitle } from "./recipes.js";
import { equalsOf } from "./roles.js";
import { scene } from "./scene.js";
import { select, selectedParts, toggle } from "./selection.js";

const LABEL_MS = 2000;

const label = byId("picked");
let timer = 0;

export function hidePicked() {
  label.hidden = true;
}

function showPicked({ place: { x, y }, part }) {
  setText(byId("picked-object"), scene.parts.parts[part].name);
  setText(byId("picked-material"), materialTitle(part));
  const equals = selectedParts().length === 1 ? equalsOf([part]).length : 1;
  setText(byId("picked-hint"), equals > 1 ? `Again for all ${equals.toLocaleString("en")} equal` : "");
  Object.assign(label.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  label.classList.toggle("leftwards", x > 0.5);
  label.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hidePicked, LABEL_MS);
}

// A second click on the selected part selects all that are equal to it.
export async function pick(place, isAdding) {
  if (isAskingForPoint()) return answerAt(place);
  const hit = await hitAt(place);
  const parts = scene.parts.parts[hit?.part] ? [hit.part] : [];
  hidePicked();
  const isAgain = parts.length > 0 && String(selectedParts()) === String(parts);
  if (isAdding) toggle(parts);
  else select(isAgain ? equalsOf(parts) : parts);
  if (parts.length > 0) showPicked(hit);
  if (hit) focusOn(hit.point);
}

export function pickNothing() {
  hidePicked();
  select([]);
}

export async function pivotAt(place) {
  const hit = await hitAt(place);
  hidePicked();
  if (hit) moveCamera((shot) => ({ ...shot, at: hit.point }));
}
