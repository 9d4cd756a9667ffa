// Orbit camera maths, for a camera at `from` that looks at `at`, with +Y up. Angles are in radians, except `fov` in
// degrees.

const STEEPEST = Math.PI / 2 - 1e-3; // at the poles the up vector is undefined
const NEAREST = 1e-5;
const FARTHEST = 1e7;

const plus = (a, b) => a.map((each, i) => each + b[i]);
const minus = (a, b) => a.map((each, i) => each - b[i]);
const times = (a, factor) => a.map((each) => each * factor);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function direction(azimuth, elevation) {
  return [Math.sin(azimuth) * Math.cos(elevation), Math.sin(elevation), Math.cos(azimuth) * Math.cos(elevation)];
}

function spherical({ from, at }) {
  const [x, y, z] = minus(from, at);
  return { azimuth: Math.atan2(x, z), elevation: Math.atan2(y, Math.hypot(x, z)), distance: Math.hypot(x, y, z) };
}

function placed(shot, azimuth, elevation, distance) {
  const outwards = direction(azimuth, clamp(elevation, -STEEPEST, STEEPEST));
  return { ...shot, from: plus(shot.at, times(outwards, clamp(distance, NEAREST, FARTHEST))) };
}

export const viewHeight = (shot) => 2 * spherical(shot).distance * Math.tan((shot.fov * Math.PI) / 360);

export function depthOf(shot, point) {
  const { azimuth, elevation } = spherical(shot);
  return Math.max(dot(minus(shot.from, point), direction(azimuth, elevation)), NEAREST);
}

// Orbits so that the subject appears to turn right and down by these angles.
export function orbited(shot, right, down) {
  const { azimuth, elevation, distance } = spherical(shot);
  return placed(shot, azimuth - right, elevation + down, distance);
}

// Pans so that the subject moves by these fractions of the picture's height.
export function panned(shot, right, down) {
  const { azimuth, elevation } = spherical(shot);
  const leftwards = direction(azimuth - Math.PI / 2, 0);
  const upwards = direction(azimuth, elevation + Math.PI / 2);
  const shift = times(plus(times(leftwards, right), times(upwards, down)), viewHeight(shot));
  return { ...shot, from: plus(shot.from, shift), at: plus(shot.at, shift) };
}

export function zoomed(shot, factor) {
  const { azimuth, elevation, distance } = spherical(shot);
  return placed(shot, azimuth, elevation, distance / factor);
}

// The values of --look-from and --look-at, rounded to well within a pixel of this view.
export function placeOptions(shot) {
  const decimals = clamp(Math.ceil(5 - Math.log10(spherical(shot).distance)), 0, 12);
  const written = (point) => point.map((each) => Number(each.toFixed(decimals))).join(",");
  return { "look-from": written(shot.from), "look-at": written(shot.at) };
}
