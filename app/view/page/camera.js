// The camera's controls: moves, the lens, and the choice among the file's cameras.

import { gestureStep, includesEveryChange, setOptions } from "./changes.js";
import { byId, setChildren } from "./dom.js";
import { namedChoices, showSlider, valueOfNamed } from "./fields.js";
import { depthOf, placeOptions, viewHeight } from "./shot.js";
import { length } from "./words.js";

const AS_LOADED = {
  camera: null, orbit: null, "look-from": null, "look-at": null, fov: null, focus: null, aperture: null,
};

let shot = null; // the local camera, which is ahead of the picture during a move
let focusPoint = null;
let file = null;

const written = (number) => String(Number(number.toPrecision(5)));

// A pinhole camera has no focus, and sending one would restart the render for nothing.
function focusOptions() {
  return focusPoint && shot.aperture > 0 ? { focus: written(depthOf(shot, focusPoint)) } : null;
}

export function moveCamera(move) {
  if (!shot) return;
  shot = move(shot);
  setOptions({ ...placeOptions(shot), ...focusOptions() }, gestureStep("camera"));
}

export function forgetFocus() {
  focusPoint = null;
}

export function focusOn(point) {
  focusPoint = point;
  if (focusOptions()) setOptions(focusOptions());
}

// `choice` is "camera=NAME", "orbit=AZ,EL", or "" for the scene's own.
export function chooseCamera(choice) {
  const [option, value] = choice.split(/=(.*)/s);
  forgetFocus();
  setOptions({ ...AS_LOADED, ...(option && { [option]: value }) });
}

// At the slider's maximum the aperture equals the view's height, so that the range suits a ring and a room alike.
const apertureAt = (position) => position ** 2 * viewHeight(shot);
const positionOfAperture = () => Math.sqrt(shot.aperture / viewHeight(shot));

function setLens(name, value) {
  if (!shot) return;
  shot = { ...shot, [name]: value };
  setOptions({ [name]: written(value), ...focusOptions() }, gestureStep(name));
  showLens();
}

function showLens() {
  showSlider(byId("fov"), shot.fov, `${Number(shot.fov.toFixed(1))}°`);
  showSlider(byId("aperture"), positionOfAperture(), shot.aperture > 0 ? length(shot.aperture) : "Sharp");
}

function choiceInForce(options, cameras) {
  if (options["look-from"]) return "free";
  if (options.orbit) return `orbit=${options.orbit}`;
  return options.camera ? `camera=${valueOfNamed(cameras, options.camera)}` : "";
}

export function startCamera() {
  byId("camera").addEventListener("change", ({ target }) => chooseCamera(target.value));
  byId("fov").addEventListener("input", ({ target }) => setLens("fov", target.valueAsNumber));
  byId("aperture").addEventListener("input", ({ target }) => setLens("aperture", apertureAt(target.valueAsNumber)));
}

export function showCamera(state) {
  if (state.file !== file) [file, focusPoint] = [state.file, null];
  if (state.picture && (!shot || includesEveryChange(state.picture))) {
    shot = state.picture.shot;
    showLens();
  }
  if (!includesEveryChange(state)) return;

  const cameras = state.scene?.cameras ?? [];
  const select = byId("camera");
  setChildren(byId("own-cameras"), namedChoices(cameras, "Camera", "camera="));
  byId("own-cameras").hidden = cameras.length === 0;
  select.value = choiceInForce(state.options, cameras);
  if (select.selectedIndex < 0) select.value = "free";
}
