// A handle for each lamp. Lamps mostly stand outside the frame, or behind the camera. So each is drawn where a chrome
// ball that fills the picture would mirror it: in the middle if it shines from the camera, on the inner circle from
// the side, and at the rim from behind.

import { editDraft } from "./draft.js";
import { addLayer, drawLines, handle, moveShape, shape, stroke } from "./handles.js";
import { lampAt, lampEdits, lampEntries, orbitedTo } from "./lamps.js";
import { along, dot, minus, norm, plus, radians, spherical, times, unit } from "./vectors.js";
import { pixelOf } from "./view_space.js";

const BALL = { share: 0.46, leastRadius: 60, rim: 0.995 };
const NUDGE_RADIANS = radians(2);

const radiusOf = (view) => Math.max(BALL.share * Math.min(view.width, view.height), BALL.leastRadius);
const middleOf = (view) => [view.width / 2, view.height / 2];

function pixelOfDirection(view, way) {
  const normal = unit(minus(way, view.forward));
  const offset = norm(normal) ? [dot(normal, view.right), -dot(normal, view.up)] : [0, -1];
  return along(middleOf(view), offset, radiusOf(view));
}

function directionOfPixel(view, pixel) {
  const offset = times(minus(pixel, middleOf(view)), 1 / radiusOf(view));
  const [x, y] = times(offset, Math.min(1, BALL.rim / norm(offset)));
  const z = Math.sqrt(1 - x * x - y * y);
  const normal = along(along(times(view.right, x), view.up, -y), view.forward, -z);
  return along(view.forward, normal, 2 * z);
}

const pixelOfLamp = (view, { position, target }) => pixelOfDirection(view, unit(minus(position, target)));

function lampHandle(index, choose) {
  const moveTo = (position, step) => editDraft(lampEdits(index, { position }), step);
  function drag(view, start) {
    const lamp = lampAt(index);
    const grip = minus(pixelOfLamp(view, lamp), start);
    const positionAt = (pixel) => along(lamp.target, directionOfPixel(view, plus(pixel, grip)), lamp.distance);
    return (pixel, _, step) => moveTo(positionAt(pixel), step);
  }
  function nudge([right, up], step) {
    const lamp = lampAt(index);
    const { azimuth, elevation } = spherical(minus(lamp.position, lamp.target));
    const angles = { azimuth: azimuth + NUDGE_RADIANS * right, elevation: elevation + NUDGE_RADIANS * up };
    moveTo(orbitedTo(lamp, angles), step);
  }
  const sun = shape("use", { href: "icons.svg#light", x: -10, y: -10, width: 20, height: 20 });
  const knob = shape("g", { class: "knob" }, shape("circle", { r: 14 }), sun);
  const made = handle({ class: "lamp" }, { drag, nudge }, knob);
  for (const type of ["pointerdown", "focus"]) made.addEventListener(type, () => choose(index));
  return made;
}

// Returns a function that redraws the handles.
export function startLampHandles({ chosen, choose, labelOf }) {
  const circles = [1, Math.SQRT1_2].flatMap((share) => stroke("circle").map((circle) => [circle, share]));
  const ball = shape("g", { class: "guide ball" }, ...circles.map(([circle]) => circle));
  const beam = shape("g", { class: "guide beam" }, ...stroke());
  const handles = shape("g", {});

  return addLayer("light", shape("g", { id: "lamp-handles" }, ball, beam, handles), (view) => {
    const lamps = lampEntries().map((_, index) => lampAt(index));
    while (handles.children.length > lamps.length) handles.lastChild.remove();
    while (handles.children.length < lamps.length) handles.append(lampHandle(handles.children.length, choose));
    lamps.forEach((lamp, index) => {
      const made = handles.children[index];
      moveShape(made, pixelOfLamp(view, lamp));
      made.setAttribute("aria-label", `Move ${labelOf(index)}`);
      made.classList.toggle("chosen", index === chosen());
    });
    moveShape(ball, middleOf(view));
    for (const [circle, share] of circles) circle.setAttribute("r", share * radiusOf(view));
    const lamp = lamps[chosen()];
    drawLines(beam, lamp ? [[pixelOfLamp(view, lamp), pixelOf(view, lamp.target)]] : []);
  });
}
