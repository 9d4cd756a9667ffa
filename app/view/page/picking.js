// Picking: finds the object under a point of the picture. Coordinates run from 0 to 1, from the top left.

import { focusOn, moveCamera } from "./camera.js";
import { byId, setText } from "./dom.js";
import { post } from "./server.js";

const LABEL_MS = 5000;

const label = byId("picked");
let timer = 0;

export function hidePicked() {
  label.hidden = true;
}

function showPicked({ x, y }, { object, material }) {
  setText(byId("picked-object"), object || "Unnamed object");
  setText(byId("picked-material"), material || "Unnamed material");
  Object.assign(label.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  label.classList.toggle("leftwards", x > 0.5);
  label.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hidePicked, LABEL_MS);
}

async function hitAt(place) {
  const isInside = Object.values(place).every((share) => share >= 0 && share < 1);
  const hit = isInside && !byId("frame").hidden ? await post("pick", place) : {};
  hidePicked();
  return hit.point ? hit : null;
}

export async function pick(place) {
  const hit = await hitAt(place);
  if (!hit) return;
  showPicked(place, hit);
  focusOn(hit.point);
}

export async function pivotAt(place) {
  const hit = await hitAt(place);
  if (hit) moveCamera((shot) => ({ ...shot, at: hit.point }));
}
