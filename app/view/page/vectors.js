// Arithmetic on vectors, which are arrays of numbers.

export const AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
export const UP = AXES[1];

export const plus = (a, b) => a.map((each, i) => each + b[i]);
export const minus = (a, b) => a.map((each, i) => each - b[i]);
export const times = (a, factor) => a.map((each) => each * factor);
export const along = (start, direction, distance) => plus(start, times(direction, distance));
export const dot = (a, b) => a.reduce((sum, each, i) => sum + each * b[i], 0);
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
export const norm = (a) => Math.hypot(...a);
export const unit = (a) => times(a, 1 / (norm(a) || 1));

// The part of `a` that is perpendicular to a unit axis.
export const across = (a, axis) => along(a, axis, -dot(a, axis));

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const radians = (degrees) => (degrees * Math.PI) / 180;
export const degrees = (radians) => (radians * 180) / Math.PI;

export const best = (items, score) => items.map((item) => [score(item), item]).sort(([a], [b]) => b - a)[0]?.[1];

// Azimuth 0 is +Z, and a quarter turn is +X. Both angles are in radians.
export function direction(azimuth, elevation) {
  return [Math.sin(azimuth) * Math.cos(elevation), Math.sin(elevation), Math.cos(azimuth) * Math.cos(elevation)];
}

export function spherical([x, y, z]) {
  return { azimuth: Math.atan2(x, z), elevation: Math.atan2(y, Math.hypot(x, z)), distance: Math.hypot(x, y, z) };
}

// Numbers for a scene file are short: a point is rounded to about 1/100,000 of `size`.
export const short = (number, digits = 4) => Number(number.toPrecision(digits));

export function shortPoint(point, size) {
  const decimals = clamp(Math.ceil(5 - Math.log10(size)), 0, 12);
  return point.map((each) => Number(each.toFixed(decimals)) + 0);
}
