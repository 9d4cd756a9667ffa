// What a click and a double click on the picture do.

import { focusOn, moveCamera } from "./camera.js";
import { byId, setText } from "./dom.js";
import { answerAt, hitAt, isAskingForPoint } from "./picking.js";
import { select, toggle } from "./selection.js";

const LABEL_MS = 5000;

const label = byId("picked");
let timer = 0;

export function hidePicked() {
  label.hidden = true;
}

function showPicked({ place: { x, y }, object, material }) {
  setText(byId("picked-object"), object || "Unnamed object");
  setText(byId("picked-material"), material || "Unnamed material");
  Object.assign(label.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  label.classList.toggle("leftwards", x > 0.5);
  label.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hidePicked, LABEL_MS);
}

export async function pick(place, isAdding) {
  if (isAskingForPoint()) return answerAt(place);
  const hit = await hitAt(place);
  const parts = Number.isInteger(hit?.part) ? [hit.part] : [];
  hidePicked();
  (isAdding ? toggle : select)(parts);
  if (!hit) return;
  showPicked(hit);
  focusOn(hit.point);
}

export async function pivotAt(place) {
  const hit = await hitAt(place);
  hidePicked();
  if (hit) moveCamera((shot) => ({ ...shot, at: hit.point }));
}
