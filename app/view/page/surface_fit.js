// Finds the axis about which a surface is round, from points on it and their normals.
//
// Every normal of a surface of revolution meets its axis. So two samples and a direction give an axis, and the one that
// most samples agree with wins, as in RANSAC. Holes, prongs and beads then do no harm.

import { across, along, best, cross, dot, minus, norm, unit } from "./vectors.js";

const LEAST_SIDEWAYS = 0.6; // of a normal, across the axis: anything less is on a rim or a lid
const AGREEING_COSINE = Math.cos(0.09);
const LEAST_TURN = 0.25; // radians between two normals, below which the surface counts as flat
const RADIUS_TOLERANCE = 0.2;
const OWN_AXIS_BONUS = 1.3; // models are mostly drawn about their own axes
const MOST_PARTNERS = 24;

function cylinderThrough(hit, other, axis) {
  const [normal, otherNormal] = [hit, other].map((each) => across(each.normal, axis));
  if (Math.min(norm(normal), norm(otherNormal)) < LEAST_SIDEWAYS) return null;
  const [a, b] = [unit(normal), unit(otherNormal)];
  const sine = dot(cross(a, b), axis);
  if (Math.abs(sine) < LEAST_TURN) return null;
  const distance = dot(cross(minus(other.point, hit.point), b), axis) / sine;
  return { axis, centre: along(hit.point, a, distance), radius: Math.abs(distance), isInside: distance > 0 };
}

function agrees({ axis, centre, radius, isInside }, { point, normal }) {
  const [outwards, sideways] = [across(minus(point, centre), axis), across(normal, axis)];
  if (norm(sideways) < LEAST_SIDEWAYS || Math.abs(norm(outwards) / radius - 1) > RADIUS_TOLERANCE) return false;
  return dot(unit(outwards), unit(sideways)) * (isInside ? -1 : 1) > AGREEING_COSINE;
}

// Beside the object's axes: that of a cylinder through both samples, and that of a circle through both.
function directionsFor(hit, other, ownAxes) {
  const guesses = [
    cross(hit.normal, other.normal),
    cross(minus(other.point, hit.point), minus(other.normal, hit.normal)),
  ];
  return [...ownAxes, ...guesses.map(unit).filter(norm)];
}

// Gives `{ axis, centre, radius, isInside }` with the centre level with the hit, or null if the surface is not round
// there. Earlier `ownAxes` win a tie, as on a ball.
export function fitCylinder(hit, samples, ownAxes) {
  const turning = samples.filter(({ normal }) => dot(normal, hit.normal) < Math.cos(LEAST_TURN));
  const partners = turning.filter((_, i) => i % Math.ceil(turning.length / MOST_PARTNERS) === 0);
  const candidates = partners.flatMap((other) =>
    directionsFor(hit, other, ownAxes).map((axis) => cylinderThrough(hit, other, axis)).filter(Boolean));

  const support = (cylinder) => samples.filter((sample) => agrees(cylinder, sample));
  const bonus = ({ axis }) => (ownAxes.includes(axis) ? OWN_AXIS_BONUS - 0.05 * ownAxes.indexOf(axis) : 1);
  const found = best(candidates, (cylinder) => support(cylinder).length * bonus(cylinder));
  return found && isRound(hit, found, support(found), samples) ? refined(hit, found, support(found)) : null;
}

// The faces of a box agree with an axis too, but each has only one normal.
function isRound(hit, { axis }, support, samples) {
  const facing = unit(across(hit.normal, axis));
  const angles = support.map(({ normal }) => Math.atan2(dot(cross(facing, normal), axis), dot(facing, normal)));
  const steps = new Set(angles.map((angle) => Math.round(angle / (LEAST_TURN / 2))));
  const coplanar = samples.filter(({ normal }) => dot(normal, hit.normal) > AGREEING_COSINE);
  const supporters = new Set(support);
  return steps.size >= 4 && 2 * coplanar.filter((sample) => supporters.has(sample)).length >= coplanar.length;
}

// Moves the axis to where the normals' lines pass nearest, by least squares.
function refined(hit, cylinder, support) {
  const { axis } = cylinder;
  const u = unit(across(hit.normal, axis));
  const v = cross(axis, u);
  let [uu, uv, vv, ub, vb] = [0, 0, 0, 0, 0];
  for (const { point, normal } of support) {
    const tangent = unit(cross(axis, normal));
    const [x, y, offset] = [dot(tangent, u), dot(tangent, v), dot(tangent, minus(point, hit.point))];
    [uu, uv, vv, ub, vb] = [uu + x * x, uv + x * y, vv + y * y, ub + x * offset, vb + y * offset];
  }
  const scale = uu * vv - uv * uv;
  const [x, y] = [(ub * vv - vb * uv) / scale, (vb * uu - ub * uv) / scale];
  return { ...cylinder, centre: along(along(hit.point, u, x), v, y), radius: Math.hypot(x, y) };
}
