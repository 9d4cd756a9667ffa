// Handles: shapes in the overlay that a pointer drags and the arrow keys move.

import { gestureStep } from "./changes.js";
import { byId } from "./dom.js";
import { onDraft } from "./draft.js";
import { currentTab, onTab } from "./panel.js";
import { ARROWS } from "./picking.js";
import { onScene } from "./scene.js";
import { minus, norm } from "./vectors.js";
import { currentView } from "./view_space.js";

const CLICK_SLACK_PIXELS = 3;

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const showShape = (target, isShown) => target.toggleAttribute("hidden", !isShown);
export const moveShape = (target, [x, y]) => target.setAttribute("transform", `translate(${x} ${y})`);

// Draws lines, each a list of pixels, into all the paths of a group. A line with a null pixel is left out.
export function drawLines(group, lines) {
  const path = lines.filter((line) => line.every(Boolean)).map((line) => `M${line.join(" ")}`).join("");
  for (const each of group.querySelectorAll("path")) each.setAttribute("d", path);
}

// A line with a light edge, which shows on any picture.
export const stroke = (tag = "path") => ["halo", "line"].map((name) => shape(tag, { class: name }));

// Adds a group that shows with a tab. `draw(view)` is called whenever it may look different, and returns false to hide
// it. Returns a function that redraws it.
export function addLayer(tab, group, draw) {
  function redraw() {
    const view = currentTab() === tab && currentView();
    showShape(group, view && draw(view) !== false);
  }
  group.classList.add("layer");
  byId("overlay").append(group);
  new ResizeObserver(redraw).observe(byId("frame"));
  onScene("state", redraw);
  onDraft(redraw);
  onTab(redraw);
  return redraw;
}

function pixelOfEvent({ clientX, clientY }) {
  const { left, top } = byId("frame").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

// `begin(view, pixel)` gives the function that follows the pointer, which takes `(pixel, event, step)`.
function followDrag(target, event, begin) {
  const start = pixelOfEvent(event);
  const ended = new AbortController();
  const listen = (type, listener) => target.addEventListener(type, listener, { signal: ended.signal });
  let [follow, step] = [null, null];

  event.stopPropagation();
  target.setPointerCapture(event.pointerId);
  listen("pointermove", (moved) => {
    const pixel = pixelOfEvent(moved);
    if (moved.pointerId !== event.pointerId || (!follow && norm(minus(pixel, start)) <= CLICK_SLACK_PIXELS)) return;
    follow ??= begin(currentView(), start);
    step ??= gestureStep("drag");
    target.classList.add("dragged");
    follow(pixel, moved, step);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    listen(type, () => {
      ended.abort();
      target.classList.remove("dragged");
    });
  }
}

// `drag` is as `begin` above. `nudge([right, up], step)` gets an arrow key's way, ten times as long with Shift.
export function handle(attributes, { drag, nudge }, ...children) {
  const described = { role: "application", "aria-roledescription": "handle", "aria-description": "Arrows move it." };
  const made = shape("g", { tabindex: 0, ...described, ...attributes }, ...children);
  made.classList.add("handle");
  made.addEventListener("pointerdown", (event) => event.button === 0 && followDrag(made, event, drag));
  for (const type of ["click", "dblclick"]) made.addEventListener(type, (event) => event.stopPropagation());
  made.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 10 : 1));
    nudge([right, -down], gestureStep("nudge"));
  });
  return made;
}
