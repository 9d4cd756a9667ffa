// Turns the sky by a drag: of a handle at the foot of the picture, or anywhere in it with Ctrl.

import { gestureStep, setOptions } from "./changes.js";
import { byId } from "./dom.js";
import { showSlider } from "./fields.js";
import { addLayer, handle, moveShape, shape } from "./handles.js";
import { principal } from "./transforms.js";

const DEGREES_A_PIXEL = 0.5;
const NUDGE_DEGREES = 2;
const PILL = { width: 148, height: 28, margin: 8, leastPicture: 240 };

const slider = byId("env-rotate");
let remainder = 0; // what the whole degrees leave over

function turnBy(angle, step) {
  const total = slider.valueAsNumber + remainder + angle;
  const degrees = principal(Math.round(total));
  remainder = total - Math.round(total);
  showSlider(slider, degrees);
  setOptions({ "env-rotate": degrees === 0 ? null : String(degrees) }, step);
}

export const dragSky = (pixels) => turnBy(DEGREES_A_PIXEL * pixels, gestureStep("sky"));

function drag(_, [last]) {
  return ([x]) => {
    dragSky(x - last);
    last = x;
  };
}

export function startSkyHandle() {
  const { width, height, margin, leastPicture } = PILL;
  const nudge = ([right, up], step) => turnBy(NUDGE_DEGREES * (right + up), step);
  const pill = shape("g", { class: "knob" },
    shape("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 }),
    shape("text", {}, "‹  Drag to turn the sky  ›"));
  const made = handle({ id: "turn-sky", class: "plain", "aria-label": "Turn the sky" }, { drag, nudge }, pill);
  addLayer("light", shape("g", {}, made), (view) => {
    const side = view.height < leastPicture ? 1 : -1; // under a small picture, so as not to hide it
    moveShape(made, [view.width / 2, view.height + side * (height / 2 + margin)]);
  });
}
