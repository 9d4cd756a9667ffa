// Affine transforms, as `{ axes, origin }`, and boxes, as `[low, high]`.

import { across, along, AXES, cross, degrees, dot, minus, norm, plus, radians, times, unit } from "./vectors.js";

const ZERO = [0, 0, 0];

export const fromMatrix = (m) => ({ axes: [0, 4, 8].map((i) => m.slice(i, i + 3)), origin: m.slice(12, 15) });
export const transformVector = ({ axes }, vector) => axes.reduce((sum, axis, i) => along(sum, axis, vector[i]), ZERO);
export const transformPoint = (transform, point) => plus(transformVector(transform, point), transform.origin);

export function compose(outer, inner) {
  return { axes: inner.axes.map((axis) => transformVector(outer, axis)), origin: transformPoint(outer, inner.origin) };
}

export const determinant = ({ axes: [x, y, z] }) => dot(x, cross(y, z));

export function inverse(transform) {
  const [x, y, z] = transform.axes;
  const rows = [cross(y, z), cross(z, x), cross(x, y)].map((row) => times(row, 1 / determinant(transform)));
  const axes = AXES.map((_, i) => rows.map((row) => row[i]));
  return { axes, origin: times(transformVector({ axes }, transform.origin), -1) };
}

// Turns a vector right-handed about a unit axis, by degrees.
export function turned(vector, axis, angle) {
  const [cosine, sine] = [Math.cos(radians(angle)), Math.sin(radians(angle))];
  return along(along(vector, across(vector, axis), cosine - 1), cross(axis, vector), sine);
}

// A scene file's `rotate` turns about X, then Y, then Z.
export function axesOfRotate(rotate) {
  return AXES.map((vector) => AXES.reduce((moved, axis, i) => turned(moved, axis, rotate[i]), vector));
}

// The `rotate` of three perpendicular axes. Of the two that do the same, it is the one with the smaller angles.
export function rotateOfAxes(axes) {
  const [x, y, z] = axes.map(unit);
  const level = Math.hypot(x[0], x[1]);
  const pitch = Math.atan2(-x[2], level);
  const isLocked = level < 1e-6;
  const roll = isLocked ? Math.atan2(-z[1], y[1]) : Math.atan2(y[2], z[2]);
  const first = [roll, pitch, isLocked ? 0 : Math.atan2(x[1], x[0])];
  const second = [first[0] + Math.PI, Math.PI - first[1], first[2] + Math.PI];
  const [a, b] = [first, second].map((angles) => angles.map((angle) => principal(degrees(angle))));
  return norm(b) < norm(a) ? b : a;
}

// The same angle within (-180, 180], to a hundredth of a degree.
export function principal(angle) {
  const hundredths = Math.round(angle * 100);
  return (hundredths - 36000 * Math.ceil(hundredths / 36000 - 0.5)) / 100 + 0;
}

export const scalesOf = (scale) => (Array.isArray(scale) ? scale : [scale, scale, scale]);

export function fromPose({ at = ZERO, rotate = ZERO, scale = 1 }) {
  return { axes: axesOfRotate(rotate).map((axis, i) => times(axis, scalesOf(scale)[i])), origin: at };
}

export const centreOf = ([low, high]) => times(plus(low, high), 0.5);
export const sizeOf = ([low, high]) => minus(high, low);
export const diagonalOf = (box) => norm(sizeOf(box));

// Bit i of a corner's index says whether it is high on axis i.
export const cornersOf = (box) => [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => AXES.map((_, i) => box[(bits >> i) & 1][i]));

export function boxAround(points) {
  const extreme = (pick) => points.reduce((most, point) => most.map((each, i) => pick(each, point[i])));
  return [extreme(Math.min), extreme(Math.max)];
}
