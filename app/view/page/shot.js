// Orbit camera maths, for a camera at `from` that looks at `at`, with +Y up. Angles are in radians, except `fov` in
// degrees.

import { clamp, direction, dot, minus, plus, shortPoint, spherical, times } from "./vectors.js";

const STEEPEST = Math.PI / 2 - 1e-3; // at the poles the up vector is undefined
const NEAREST = 1e-5;
const FARTHEST = 1e7;

const orbitOf = ({ from, at }) => spherical(minus(from, at));

function placed(shot, azimuth, elevation, distance) {
  const outwards = direction(azimuth, clamp(elevation, -STEEPEST, STEEPEST));
  return { ...shot, from: plus(shot.at, times(outwards, clamp(distance, NEAREST, FARTHEST))) };
}

export const viewHeight = (shot) => 2 * orbitOf(shot).distance * Math.tan((shot.fov * Math.PI) / 360);

export function depthOf(shot, point) {
  const { azimuth, elevation } = orbitOf(shot);
  return Math.max(dot(minus(shot.from, point), direction(azimuth, elevation)), NEAREST);
}

// Orbits so that the subject appears to turn right and down by these angles.
export function orbited(shot, right, down) {
  const { azimuth, elevation, distance } = orbitOf(shot);
  return placed(shot, azimuth - right, elevation + down, distance);
}

// Pans so that the subject moves by these fractions of the picture's height.
export function panned(shot, right, down) {
  const { azimuth, elevation } = orbitOf(shot);
  const leftwards = direction(azimuth - Math.PI / 2, 0);
  const upwards = direction(azimuth, elevation + Math.PI / 2);
  const shift = times(plus(times(leftwards, right), times(upwards, down)), viewHeight(shot));
  return { ...shot, from: plus(shot.from, shift), at: plus(shot.at, shift) };
}

export function zoomed(shot, factor) {
  const { azimuth, elevation, distance } = orbitOf(shot);
  return placed(shot, azimuth, elevation, distance / factor);
}

// The values of --look-from and --look-at, rounded to well within a pixel of this view.
export function placeOptions(shot) {
  const written = (point) => shortPoint(point, orbitOf(shot).distance).join(",");
  return { "look-from": written(shot.from), "look-at": written(shot.at) };
}
