// Surveys the surface around a hit, by picking: whether it is flat or round, which way is up, and how much room it has.

import { objectOfPart, unscaledFrameOf } from "./objects.js";
import { hitsAt } from "./picking.js";
import { scene } from "./scene.js";
import { fitCylinder } from "./surface_fit.js";
import { diagonalOf, turned } from "./transforms.js";
import { across, along, best, cross, degrees, dot, minus, norm, radians, times, unit, UP } from "./vectors.js";
import { heightAt, pixelOf, pixelSizeAt, placeOfPixel } from "./view_space.js";

const SPOKES = 12;
const SPOKE_STEPS = { count: 14, first: 0.006, last: 0.5 }; // in shares of the object's size
const ROOM_STEPS = { count: 40, first: 0.004, last: 0.4 };
const MOST_ARC = radians(60); // to each side, beyond which lettering turns out of sight
const SNAP_COSINE = Math.cos(radians(4));
const SAME_SURFACE = { cosine: 0.82, rise: 0.25, ofRadius: 0.03, pixels: 2 };

function stepsOf({ count, first, last }, size) {
  return Array.from({ length: count }, (_, i) => size * first * (last / first) ** (i / (count - 1)));
}

const opposites = (vectors) => vectors.flatMap((vector) => [vector, times(vector, -1)]);

// The hits at these pixels, or null where they show another object or material than `hit`.
async function alikeAt(view, hit, pixels) {
  const own = scene.parts.parts[hit.part];
  const isAlike = (part) => part?.object === own.object && part.look === own.look;
  const hits = await hitsAt(pixels.map((pixel) => placeOfPixel(view, pixel ?? [-1, -1])));
  return hits.map((each) => (each && isAlike(scene.parts.parts[each.part]) ? each : null));
}

async function samplesAround(view, hit, size) {
  const radii = stepsOf(SPOKE_STEPS, size / pixelSizeAt(view, hit.point));
  const pixels = radii.flatMap((radius, ring) => Array.from({ length: SPOKES }, (_, spoke) => {
    const angle = (2 * Math.PI * (spoke + (ring % 2) / 2)) / SPOKES;
    return along(pixelOf(view, hit.point), [Math.cos(angle), Math.sin(angle)], radius);
  }));
  return (await alikeAt(view, hit, pixels)).filter(Boolean);
}

// How nearly lettering with this up reads upright in the picture, from -1 to 1.
function uprightness(view, { point, normal }, up) {
  const step = pixelSizeAt(view, point);
  const onScreen = (way) => unit(minus(pixelOf(view, along(point, way, step)), pixelOf(view, point)));
  return (onScreen(cross(up, normal))[0] - onScreen(up)[1]) / 2;
}

// Lettering stands level on a wall, and follows the object's edges on a lid.
function flatSite(view, hit, axes) {
  const normal = opposites(axes).find((axis) => dot(axis, hit.normal) > SNAP_COSINE) ?? hit.normal;
  const site = { wrap: "flat", point: hit.point, normal };
  const ups = opposites(Math.abs(normal[1]) < 0.8 ? [UP] : axes).map((axis) => across(axis, normal));
  return { ...site, up: best(ups.filter((up) => norm(up) > 0.5).map(unit), (up) => uprightness(view, site, up)) };
}

function wrappedSite(view, hit, { axis, centre, radius, isInside }) {
  const normal = times(unit(minus(hit.point, centre)), isInside ? -1 : 1);
  const site = { wrap: isInside ? "inside" : "outside", point: hit.point, normal, radius };
  return { ...site, up: best(opposites([axis]), (up) => uprightness(view, site, up)) };
}

// The site after going right and up along its surface.
export function shifted(site, right, up) {
  const point = along(site.point, site.up, up);
  if (site.wrap === "flat") return { ...site, point: along(point, cross(site.up, site.normal), right) };
  const radius = site.wrap === "inside" ? -site.radius : site.radius;
  const normal = turned(site.normal, site.up, degrees(right / radius));
  return { ...site, normal, point: along(point, minus(normal, site.normal), radius) };
}

// How far the surface goes on to the left, right, bottom and top, as far as it is seen.
async function roomAround(view, hit, site, size) {
  const ways = [[-1, 0], [1, 0], [0, -1], [0, 1]];
  const steps = stepsOf(ROOM_STEPS, size);
  const expected = ways.flatMap(([right, up]) => steps.map((step) => shifted(site, right * step, up * step)));
  const found = await alikeAt(view, hit, expected.map(({ point }) => pixelOf(view, point)));
  const slack = SAME_SURFACE.pixels * pixelSizeAt(view, hit.point) + SAME_SURFACE.ofRadius * (site.radius ?? 0);
  const rise = Math.abs(dot(hit.normal, site.up)); // a cone's

  function goesOn(way, step, i) {
    const [wanted, got] = [expected, found].map((list) => list[way * steps.length + i]);
    if (!step || !got || (way < 2 && step > MOST_ARC * site.radius)) return false;
    const height = Math.abs(dot(minus(got.point, wanted.point), wanted.normal));
    return dot(got.normal, wanted.normal) > SAME_SURFACE.cosine && height < slack + (SAME_SURFACE.rise + rise) * step;
  }
  return ways.map((_, way) => steps.find((_, i) => !goesOn(way, steps[i + 1], i + 1)));
}

// Resolves to `{ wrap, point, normal, up, radius, room, size }` in the world. `size` is that of the object, or of as
// much of it as the picture shows.
export async function surveyAt(view, hit) {
  const object = objectOfPart(hit.part);
  const size = Math.min(diagonalOf(object.bounds), 2 * heightAt(view, hit.point));
  const [x, y, z] = unscaledFrameOf(object).axes.map(unit);
  const axes = [y, z, x].sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
  const withRoom = async (site) => ({ ...site, size, room: await roomAround(view, hit, site, size) });

  const cylinder = fitCylinder(hit, await samplesAround(view, hit, size), axes);
  const flat = flatSite(view, hit, axes);
  if (!cylinder) return withRoom(flat);

  // On a lying pen, lettering that wrapped would stand on its side, and there is room for it to run along.
  const wrapped = await withRoom(wrappedSite(view, hit, cylinder));
  const [, , down, up] = wrapped.room;
  const isLong = down + up > Math.min(2 * cylinder.radius, size / 2);
  if (!isLong || uprightness(view, wrapped, wrapped.up) > Math.SQRT1_2) return wrapped;
  const sideways = opposites([cross(cylinder.axis, wrapped.normal)]);
  return withRoom({ ...flat, normal: wrapped.normal, up: best(sideways, (way) => uprightness(view, wrapped, way)) });
}
