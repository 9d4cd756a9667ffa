// Converts between the world and the picture on show. A pixel is [x, y] in CSS pixels from the picture's top left.

import { byId } from "./dom.js";
import { scene } from "./scene.js";
import { along, dot, minus, times, unit } from "./vectors.js";

const NEAREST_SHARE = 1e-6;

// Null without a picture, and for a panorama.
export function currentView() {
  const shot = scene.state?.picture?.shot;
  if (!shot?.camera || shot.projection === "equirect") return null;
  const { width, height } = byId("frame").getBoundingClientRect();
  return { ...shot.camera, isParallel: shot.projection === "orthographic", width, height };
}

// The height that the picture shows at the depth of a point.
export function heightAt(view, point) {
  return 2 * view.half_height * (view.isParallel ? 1 : dot(minus(point, view.origin), view.forward));
}

export const pixelSizeAt = (view, point) => heightAt(view, point) / view.height;
export const placeOfPixel = (view, [x, y]) => ({ x: x / view.width, y: y / view.height });

// Null for a point behind the camera.
export function pixelOf(view, point) {
  const [offset, size] = [minus(point, view.origin), pixelSizeAt(view, point)];
  if (size <= NEAREST_SHARE * Math.hypot(...offset) / view.height) return null;
  return [
    (view.width * (1 - view.shift[0] / view.half_width)) / 2 + dot(offset, view.right) / size,
    (view.height * (1 + view.shift[1] / view.half_height)) / 2 - dot(offset, view.up) / size,
  ];
}

export function rayThrough(view, [x, y]) {
  const right = view.half_width * ((2 * x) / view.width - 1) + view.shift[0];
  const up = view.half_height * (1 - (2 * y) / view.height) + view.shift[1];
  const aside = (start) => along(along(start, view.right, right), view.up, up);
  if (view.isParallel) return { origin: aside(view.origin), direction: view.forward };
  return { origin: view.origin, direction: unit(aside(view.forward)) };
}

export const towardsCamera = (view, point) =>
  view.isParallel ? times(view.forward, -1) : unit(minus(view.origin, point));

// Where the ray through a pixel meets a plane, or null if it does not.
export function pointOnPlane(view, pixel, point, normal) {
  const { origin, direction } = rayThrough(view, pixel);
  const distance = dot(minus(point, origin), normal) / dot(direction, normal);
  return Number.isFinite(distance) && (distance > 0 || view.isParallel) ? along(origin, direction, distance) : null;
}
