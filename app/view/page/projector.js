// Converts between a site on a surface and the keys that project a text or a picture there. A site is
// `{ wrap, point, normal, up, radius }`, here in the object's unscaled axes.

import { axesOfRotate, inverse, rotateOfAxes, transformPoint, transformVector, turned } from "./transforms.js";
import { across, along, cross, degrees, dot, norm, short, shortPoint, unit, UP } from "./vectors.js";

const AXIS_SNAP = 0.01; // of the radius: a fitted axis that passes this near the origin goes through it
const WRAP_REACH = 0.02; // of the radius: less than a bottle's wall

// From the projector's origin to the surface, along the normal.
const offsetOf = ({ wrap, radius }) => ({ flat: 0, outside: radius, inside: -radius })[wrap];

// `frame` is the object's, in the world. `scale` is the length there of one of its units.
export function siteInObject(site, frame) {
  const toObject = inverse(frame);
  const [normal, up] = [site.normal, site.up].map((way) => transformVector(toObject, way));
  const scale = 1 / norm(up);
  const [point, radius] = [transformPoint(toObject, site.point), site.radius / scale];
  return { wrap: site.wrap, point, normal: unit(normal), up: unit(across(up, unit(normal))), radius, scale };
}

// `size` is the object's, and sets the precision. The surface may be `slack` from the site's radius.
export function projectorKeys(site, size, slack = 0) {
  const { wrap, point, normal, up, radius } = site;
  const isNearlyZero = (each) => wrap !== "flat" && Math.abs(each) < AXIS_SNAP * radius;
  return {
    wrap: wrap === "flat" ? null : wrap,
    at: shortPoint(along(point, normal, -offsetOf(site)).map((each) => (isNearlyZero(each) ? 0 : each)), 10 * size),
    rotate: rotateOfAxes([cross(up, normal), up, normal]),
    radius: wrap === "flat" ? null : short(radius),
    reach: wrap === "flat" ? null : short(WRAP_REACH * radius + slack, 2),
  };
}

// Null if the keys leave the place for the renderer to find.
export function siteOfKeys({ wrap = "flat", at, rotate, radius }) {
  if (!at || !rotate || (wrap !== "flat" && !radius)) return null;
  const [, up, normal] = axesOfRotate(rotate);
  return { wrap, normal, up, radius, point: along(at, normal, offsetOf({ wrap, radius })) };
}

// A projector's angle is counted anticlockwise from the object's Y, or on a lid from its -Z.
const zeroOfAngle = (normal) => unit(across(Math.abs(normal[1]) < 0.99 ? UP : [0, 0, -1], normal));

export function angleOf(rotate) {
  const [, up, normal] = axesOfRotate(rotate);
  return degrees(Math.atan2(dot(cross(zeroOfAngle(normal), up), normal), dot(zeroOfAngle(normal), up)));
}

export function rotateAtAngle(rotate, angle) {
  const normal = axesOfRotate(rotate)[2];
  const up = turned(zeroOfAngle(normal), normal, angle);
  return rotateOfAxes([cross(up, normal), up, normal]);
}
