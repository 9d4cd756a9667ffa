// The handles that move, turn and scale an object, and its box, which follows them at once.

import { addLayer, drawLines, handle, moveShape, shape, showShape, stroke } from "./handles.js";
import { boxOf, cornersNow } from "./objects.js";
import { onTool, tool } from "./place_tools.js";
import { footOf, place, placer } from "./placing.js";
import { centreOf, diagonalOf, turned } from "./transforms.js";
import { along, AXES, best, clamp, cross, degrees, dot, minus, norm, short, times, unit, UP } from "./vectors.js";
import { currentView, pixelOf, pixelSizeAt, pointOnPlane, rayThrough, towardsCamera } from "./view_space.js";

const AXIS_NAMES = ["X", "Y", "Z"];
const REACH = { share: 0.17, least: 56, most: 110 }; // of a handle: a share of the picture, within these pixels
const RING_POINTS = 64;
const LEAST_FACING = 0.2; // the cosine below which a plane is too steep to drag on
const LEAST_FACTOR = 0.02; // of one drag
const SNAP_DEGREES = 15;
const NUDGE = { share: 0.01, degrees: 1, factor: 1.01 };

let target = () => null;

const reachOf = (view) => clamp(REACH.share * Math.min(view.width, view.height), REACH.least, REACH.most);
const centre = () => centreOf(boxOf(target()));
const nudgeLength = () => NUDGE.share * diagonalOf(boxOf(target()));
const nudgeBy = (offset, step) => place(placer(target()).move(times(offset, nudgeLength())), step);

// How far along the line the ray through a pixel passes it.
function distanceAlong(view, pixel, point, axis) {
  const { origin, direction } = rayThrough(view, pixel);
  const normal = cross(direction, cross(axis, direction));
  return dot(minus(origin, point), normal) / dot(axis, normal);
}

function axisHandle(verb, index, label, actions) {
  const name = AXIS_NAMES[index];
  const knob = shape("g", { class: "knob" }, shape("circle", { r: 9 }), shape("text", {}, name));
  return handle({ id: `${verb}-${name}`, class: name, "aria-label": `${label} ${name}` }, actions, ...stroke(), knob);
}

function arrow(axis, index) {
  function drag(view, start) {
    const [{ move }, point] = [placer(target()), centre()];
    const distanceAt = (pixel) => distanceAlong(view, pixel, point, axis);
    return (pixel, _, step) => place(move(times(axis, distanceAt(pixel) - distanceAt(start))), step);
  }
  const nudge = ([right, up], step) => nudgeBy(times(axis, right + up), step);
  return axisHandle("move", index, "Move along", { drag, nudge });
}

// It slides the object over the floor. In a level view that leaves only left and right.
function slider() {
  function drag(view, start) {
    const [{ move }, point] = [placer(target()), centre()];
    const isLevel = Math.abs(towardsCamera(view, point)[1]) < LEAST_FACING;
    const pointAt = (pixel) => pointOnPlane(view, pixel, point, isLevel ? view.forward : UP);
    return (pixel, _, step) => {
      const offset = pointAt(pixel) && minus(pointAt(pixel), pointAt(start));
      if (offset) place(move(isLevel ? times(view.right, dot(offset, view.right)) : offset.with(1, 0)), step);
    };
  }
  function nudge([right, away], step) {
    const view = currentView();
    nudgeBy(along(times(view.right, right), cross(UP, view.right), away), step);
  }
  const knob = shape("g", { class: "knob" }, shape("circle", { r: 10 }));
  return handle({ id: "slide", class: "plain", "aria-label": "Slide over the floor" }, { drag, nudge }, knob);
}

function ringPoints(view, point, index) {
  const spoke = times(AXES[(index + 1) % 3], reachOf(view) * pixelSizeAt(view, point));
  return Array.from({ length: RING_POINTS + 1 }, (_, i) =>
    along(point, turned(spoke, AXES[index], (360 * i) / RING_POINTS), 1));
}

// The degrees by which the pointer has turned a ring. One that is seen edge on turns with its near side.
function ringAngle(view, point, axis, start, pixel) {
  const toCamera = towardsCamera(view, point);
  const [from, to] = [start, pixel].map((each) => pointOnPlane(view, each, point, axis));
  if (from && to && Math.abs(dot(axis, toCamera)) > LEAST_FACING) {
    const [a, b] = [minus(from, point), minus(to, point)];
    return degrees(Math.atan2(dot(cross(a, b), axis), dot(a, b)));
  }
  const tangent = unit(cross(axis, toCamera));
  return degrees(dot(minus(pixel, start), [dot(tangent, view.right), -dot(tangent, view.up)]) / reachOf(view));
}

function ring(axis, index) {
  function drag(view, start) {
    const [{ turn }, point] = [placer(target()), centre()];
    return (pixel, { shiftKey }, step) => {
      const snap = shiftKey ? SNAP_DEGREES : 1;
      place(turn(axis, snap * Math.round(ringAngle(view, point, axis, start, pixel) / snap)), step);
    };
  }
  const nudge = ([right, up], step) => place(placer(target()).turn(axis, NUDGE.degrees * (right + up)), step);
  return axisHandle("turn", index, "Turn about", { drag, nudge });
}

function scaler() {
  function drag(view, start) {
    const { scale, box } = placer(target());
    const foot = pixelOf(view, footOf(box)) ?? [view.width / 2, view.height];
    const arm = minus(start, foot);
    const factorAt = (pixel) => Math.max(dot(minus(pixel, foot), arm) / dot(arm, arm), LEAST_FACTOR);
    return (pixel, _, step) => place(scale(short(factorAt(pixel), 3)), step);
  }
  const nudge = ([right, up], step) => place(placer(target()).scale(NUDGE.factor ** (right + up)), step);
  const knob = shape("g", { class: "knob" }, shape("rect", { x: -8, y: -8, width: 16, height: 16, rx: 3 }));
  return handle({ id: "scale", class: "plain", "aria-label": "Scale" }, { drag, nudge }, ...stroke(), knob);
}

const box = shape("g", { class: "guide" }, ...stroke());
const [arrows, rings, slide, scale] = [AXES.map(arrow), AXES.map(ring), slider(), scaler()];
const tools = { move: shape("g", {}, ...arrows, slide), turn: shape("g", {}, ...rings), scale: shape("g", {}, scale) };

function drawHandle(made, line, knob) {
  drawLines(made, [line]);
  if (knob) moveShape(made.querySelector(".knob"), knob);
}

function draw(view) {
  const middle = tool && target() && pixelOf(view, centre());
  if (!middle) return false;
  const [point, pixel] = [centre(), (each) => pixelOf(view, each)];
  const corners = cornersNow(target()).map(pixel);
  const edgesFrom = (corner, i) => [1, 2, 4].filter((bit) => !(i & bit)).map((bit) => [corner, corners[i | bit]]);
  drawLines(box, corners.flatMap(edgesFrom));
  for (const [name, group] of Object.entries(tools)) showShape(group, name === tool);

  AXES.forEach((axis, index) => {
    const tip = pixel(along(point, axis, reachOf(view) * pixelSizeAt(view, point)));
    drawHandle(arrows[index], [middle, tip], tip);
    showShape(arrows[index], tip && norm(minus(tip, middle)) > LEAST_FACING * reachOf(view));
    const points = ringPoints(view, point, index);
    const nearest = best(points, (each) => dot(each, along(towardsCamera(view, point), AXES[(index + 1) % 3], 0.5)));
    drawHandle(rings[index], points.map(pixel), pixel(nearest));
  });
  drawHandle(slide, [], middle);
  const inFrame = ([x, y]) => [clamp(x, 0, view.width), clamp(y, 0, view.height)];
  const top = inFrame(pixel(centre().with(1, boxOf(target())[1][1])) ?? middle);
  const foot = pixel(footOf(boxOf(target()))) ?? middle;
  const knob = norm(minus(top, foot)) < REACH.least ? along(foot, [0, -1], REACH.least) : top;
  drawHandle(scale, [foot, knob], knob);
  return true;
}

// `objectToPlace()` gives the object that the handles belong to, or null. Returns a function that redraws them.
export function startGizmo(objectToPlace) {
  target = objectToPlace;
  const redraw = addLayer("place", shape("g", { id: "gizmo" }, box, ...Object.values(tools)), draw);
  onTool(redraw);
  return redraw;
}
