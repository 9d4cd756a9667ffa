// The named cameras of the Shots tab: keeping the view, going to one, renaming and removing it.

import { forgetFocus } from "./camera.js";
import { edit } from "./changes.js";
import { all, byId, element, iconButton, setControls } from "./dom.js";
import { namedChoices } from "./fields.js";
import { currentScene, scene } from "./scene.js";
import { placeOptions } from "./shot.js";
import { tickBox, ticksEdit, ticksOf } from "./ticks.js";
import { toast } from "./toasts.js";

const VIEW_KEYS = ["look_from", "look_at", "fov", "focus", "aperture", "projection", "orbit", "fill"];

const list = byId("cameras");
let wantedFocus = null; // the name of the camera whose row takes the focus when it appears

const keptCameras = (tree = scene.tree) => tree.cameras ?? {};

// Each is {name, label, view, isKept}, where `view` holds keys of [render]. The model's own cameras come first.
export function namedCameras() {
  const own = namedChoices(scene.state?.scene?.cameras ?? [], "Camera")
    .filter(({ value }) => !Object.hasOwn(keptCameras(), value))
    .map(({ value, text }) => ({ name: value, label: text, view: { camera: value } }));
  return [...own, ...Object.entries(keptCameras()).map(([name, view]) => ({ name, label: name, view, isKept: true }))];
}

export function viewEdits(view) {
  return ["camera", ...VIEW_KEYS].map((key) => ({ key: ["render", key], value: view[key] ?? null }));
}

// What [render] leaves to the scene's camera is written out, so that the view stays as it is now.
function viewOf(render, shot) {
  const rounded = (number) => Number(number.toPrecision(5));
  const [look_from, look_at] = Object.values(placeOptions(shot)).map((point) => point.split(",").map(Number));
  const lens = { projection: shot.projection, aperture: rounded(shot.aperture), focus: rounded(shot.focus) };
  const implied = { look_from, look_at, fov: rounded(shot.fov), ...("camera" in render && lens) };
  const given = Object.fromEntries(Object.entries(render).filter(([key]) => VIEW_KEYS.includes(key)));
  return "orbit" in given ? given : { ...implied, ...given };
}

function isInForce({ view, isKept }) {
  const [render, shot] = [scene.tree.render ?? {}, scene.state.picture?.shot];
  const now = isKept && shot ? viewOf(render, shot) : render;
  return JSON.stringify(viewEdits(view)) === JSON.stringify(viewEdits(now));
}

async function keepView() {
  const { tree, state } = await currentScene();
  let number = 1;
  while (Object.hasOwn(keptCameras(tree), `View ${number}`)) number++;
  const name = `View ${number}`;
  const view = viewOf(tree.render ?? {}, state.picture.shot);
  edit([{ key: ["cameras", name], value: view }, ticksEdit("cameras", [...ticksOf("cameras"), name])]);
}

// With null for `next`, it removes the camera.
function rename({ name, view }, next) {
  const ticks = ticksOf("cameras").map((each) => (each === name ? next : each));
  return edit([
    ...(next ? [{ key: ["cameras", next], value: view }] : []),
    { key: ["cameras", name], value: null },
    ...(scene.tree.render?.camera === name ? viewEdits(next ? { camera: next } : view) : []),
    ticksEdit("cameras", ticks.filter(Boolean)),
  ]);
}

function startRenaming(camera, row) {
  const field = element("input", { value: camera.name, ariaLabel: "The camera's name", maxLength: 60 });
  const stop = () => {
    wantedFocus ??= document.activeElement === field ? camera.name : null;
    field.onchange = field.onblur = null;
    field.className = "";
    showNamedCameras();
  };
  field.className = "renaming";
  field.onblur = () => setTimeout(stop); // the click that took the focus still needs its target
  field.onchange = () => {
    const next = field.value.trim();
    if (!next || next === camera.name) return;
    if (namedCameras().some(({ name }) => name === next)) return toast(`There is already a camera "${next}".`, "error");
    field.onchange = null;
    if (document.activeElement === field) wantedFocus = next;
    rename(camera, next);
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Enter") field.onchange?.();
    stop();
  };
  row.querySelector(".go").replaceWith(field);
  field.select();
  field.focus();
}

function rowOf(camera) {
  const latest = () => namedCameras().find(({ name }) => name === camera.name);
  const go = element("button", { className: "quiet go", value: camera.name, title: "Go to this view" }, camera.label);
  go.ariaCurrent = isInForce(camera);
  go.onclick = () => {
    forgetFocus();
    edit(viewEdits(latest().view));
  };
  const row = element("li", {}, tickBox("cameras", camera.name, `Render ${camera.label}`), go);
  if (!camera.isKept) return row;
  const remove = () => {
    byId("keep-view").focus();
    rename(latest(), null);
  };
  row.append(iconButton("rename", `Rename ${camera.name}`, () => startRenaming(latest(), row)));
  row.append(iconButton("remove", `Remove ${camera.name}`, remove));
  return row;
}

export function showNamedCameras() {
  if (list.querySelector(".renaming")) return;
  setControls(list, namedCameras().map(rowOf));
  const wanted = all(".go", list).find(({ value }) => value === wantedFocus);
  wanted?.focus();
  if (wanted) wantedFocus = null;
}

export function startNamedCameras() {
  byId("keep-view").addEventListener("click", keepView);
}
