// Mouse, touch and keyboard input on the picture: orbit, pan, zoom and pick.

import { chooseCamera, moveCamera } from "./camera.js";
import { hidePicked, pick, pickNothing, pivotAt } from "./clicks.js";
import { byId } from "./dom.js";
import { ARROWS, placeOf } from "./picking.js";
import { wantsToAdd } from "./selection.js";
import { orbited, panned, zoomed } from "./shot.js";
import { dragSky } from "./sky_handle.js";

const CLICK_SLACK_PIXELS = 4;
const RADIANS_A_PIXEL = 0.006;
const WHEEL_PIXELS_TO_DOUBLE = 600;
const PINCH_PIXELS_TO_DOUBLE = 70; // a touchpad's pinch arrives as a wheel with Ctrl
const PIXELS_A_LINE = 32;
const KEY_STEP = { radians: Math.PI / 36, share: 0.04, zoom: 1.12 };

const stage = byId("stage");
const pointers = new Map();
let isDrag = false;

const positionOf = (event) => ({ x: event.clientX, y: event.clientY });
const distanceBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function move(how) {
  hidePicked();
  moveCamera(how);
}

function pannedByPixels(shot, right, down) {
  const height = byId("frame").clientHeight;
  return panned(shot, right / height, down / height);
}

// Pinch zoom: one finger moves from `last` to `now`, and the point midway between the fingers stays under them.
function pinched(shot, other, last, now) {
  const { x, y, width, height } = byId("frame").getBoundingClientRect();
  const offCentre = (finger) => [(finger.x + other.x - width) / 2 - x, (finger.y + other.y - height) / 2 - y];
  const centred = pannedByPixels(shot, ...offCentre(last).map((pixels) => -pixels));
  const spread = Math.max(distanceBetween(now, other), 1) / Math.max(distanceBetween(last, other), 1);
  return pannedByPixels(zoomed(centred, spread), ...offCentre(now));
}

function onPointerDown(event) {
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, positionOf(event));
  isDrag = pointers.size > 1;
}

function onPointerMove(event) {
  const [last, now] = [pointers.get(event.pointerId), positionOf(event)];
  if (!last || distanceBetween(last, now) <= (isDrag ? 0 : CLICK_SLACK_PIXELS)) return;
  isDrag = true;
  pointers.set(event.pointerId, now);

  const [right, down] = [now.x - last.x, now.y - last.y];
  const otherFinger = [...pointers.values()].find((place) => place !== now);
  if (otherFinger) move((shot) => pinched(shot, otherFinger, last, now));
  else if (event.ctrlKey) dragSky(right);
  else if (event.shiftKey || event.buttons > 1) move((shot) => pannedByPixels(shot, right, down));
  else move((shot) => orbited(shot, right * RADIANS_A_PIXEL, down * RADIANS_A_PIXEL));
}

function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
  const doublings = -pixels / (event.ctrlKey ? PINCH_PIXELS_TO_DOUBLE : WHEEL_PIXELS_TO_DOUBLE);
  if (doublings) move((shot) => zoomed(shot, 2 ** doublings));
}

function actionOfKey({ key, shiftKey }) {
  if (key in ARROWS) {
    const [right, down] = ARROWS[key];
    const [how, step] = shiftKey ? [panned, KEY_STEP.share] : [orbited, KEY_STEP.radians];
    return () => move((shot) => how(shot, right * step, down * step));
  }
  if (key === "+" || key === "=") return () => move((shot) => zoomed(shot, KEY_STEP.zoom));
  if (key === "-") return () => move((shot) => zoomed(shot, 1 / KEY_STEP.zoom));
  if (key === "Enter") return () => pick({ x: 0.5, y: 0.5 });
  if (key === "Escape") return pickNothing;
  if (key === "Home") return () => chooseCamera("");
  return null;
}

function onKeyDown(event) {
  const isForPicture = [stage, document.body].includes(event.target);
  const action = isForPicture && !event.ctrlKey && !event.metaKey && !event.altKey && actionOfKey(event);
  if (!action) return;
  event.preventDefault();
  action();
}

export function startGestures() {
  stage.addEventListener("pointerdown", onPointerDown);
  stage.addEventListener("pointermove", onPointerMove);
  for (const end of ["pointerup", "pointercancel"]) {
    stage.addEventListener(end, (event) => pointers.delete(event.pointerId));
  }
  stage.addEventListener("click", (event) => {
    if (!isDrag && event.detail <= 1) pick(placeOf(event), wantsToAdd(event));
  });
  stage.addEventListener("dblclick", (event) => pivotAt(placeOf(event)));
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  // Chromium takes a quick drag for a fling, and would spend the next tap on stopping that.
  stage.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  stage.addEventListener("wheel", onWheel, { passive: false });
  document.addEventListener("keydown", onKeyDown);
}
