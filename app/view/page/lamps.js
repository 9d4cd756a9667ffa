// The draft's lamps, in a photographer's terms. A lamp here is `{ kind, position, target, brightness, size }` in the
// world. Its brightness is that at its target, where 1 is about as much light as a studio gives; so it means the same
// for a ring and a sofa, in any unit.

import { draft, keyEdits, unusedName, withoutNulls } from "./draft.js";
import { floorUnder, mainBox, objectNamed } from "./objects.js";
import { isInPicture } from "./picking.js";
import { scene } from "./scene.js";
import {
  boxAround, centreOf, diagonalOf, fromMatrix, fromPose, inverse, transformPoint, transformVector,
} from "./transforms.js";
import {
  along, clamp, direction, dot, minus, norm, radians, short, shortPoint, spherical, times, unit,
} from "./vectors.js";
import { currentView, heightAt, pixelOf, placeOfPixel, towardsCamera } from "./view_space.js";

const IRRADIANCE = Math.PI; // of a white sky
const USUAL = { distance: 2, width: 0.5, brightness: 0.5, azimuth: radians(-50), elevation: radians(40) };
const HIGHLIGHT = { width: 0.3, brightness: 0.25 }; // widths are shares of the distance
const NEXT_AZIMUTH = radians(110);
const FLOOR_CLEARANCE = 0.7; // a lamp goes at most this share of the way to the floor
const MOST_SUBJECT_HEIGHTS = 4; // of the picture; anything larger is scenery
const SPOT_CONE = [8, 16];

export const KIND_NAMES = { rect: "Softbox", disc: "Round softbox", spot: "Spot", point: "Bulb" };

export const lampEntries = () => draft.light ?? [];

// The middle and the size of what is being photographed: the objects in the picture, without floors and backdrops.
export function subject() {
  const view = currentView();
  const isSubject = (box) => {
    const pixel = box && view && pixelOf(view, centreOf(box));
    const isSeen = pixel && isInPicture(placeOfPixel(view, pixel));
    return isSeen && diagonalOf(box) < MOST_SUBJECT_HEIGHTS * heightAt(view, centreOf(box));
  };
  const corners = scene.parts.objects.map(({ bounds }) => bounds).filter(isSubject).flat();
  const box = corners.length > 0 ? boxAround(corners) : mainBox();
  return { centre: centreOf(box), size: diagonalOf(box) };
}

function parentOf(entry) {
  const parent = objectNamed(entry.parent);
  return parent ? fromMatrix(parent.to_world) : fromPose({});
}

function targetOf(entry, position) {
  if (entry.look_at) return transformPoint(parentOf(entry), entry.look_at);
  const { centre, size } = subject();
  if ((entry.kind ?? "point") === "point") return centre;
  const way = unit(transformVector(parentOf(entry), entry.direction ?? [0, -1, 0]));
  return along(position, way, Math.max(dot(minus(centre, position), way), size / 4));
}

const sidesOf = ({ size = 1 }) => (Array.isArray(size) ? size : [size, size]);

export function lampAt(index) {
  const entry = lampEntries()[index];
  const { kind = "point", intensity = 1, radius = kind === "disc" ? 0.5 : 0 } = entry;
  const position = transformPoint(parentOf(entry), entry.position ?? [0, 0, 0]);
  const target = targetOf(entry, position);
  const distance = norm(minus(position, target)) || subject().size;
  const size = kind === "rect" ? sidesOf(entry)[0] : 2 * radius;
  return { kind, position, target, distance, size, brightness: intensity / IRRADIANCE / distance ** 2 };
}

const intensityOf = (lamp) => short(lamp.brightness * IRRADIANCE * norm(minus(lamp.position, lamp.target)) ** 2);

function placeKeys(entry, lamp) {
  const distance = norm(minus(lamp.position, lamp.target));
  const written = (point) => shortPoint(transformPoint(inverse(parentOf(entry)), point), 10 * distance);
  const aim = lamp.kind === "point" ? { look_at: null } : { look_at: written(lamp.target) };
  return { position: written(lamp.position), ...aim, direction: null, intensity: intensityOf(lamp) };
}

// A softbox keeps its proportions.
function sizeKeys(entry, { kind, size }) {
  if (kind !== "rect") return { radius: short(size / 2, 3), size: null };
  const [width, height] = sidesOf(entry);
  const sides = [size, (size * height) / width].map((side) => short(side, 3));
  return { size: width === height ? sides[0] : sides, radius: null };
}

// The keys that only some kinds have. The camera does not see the lamps that the page makes.
function kindKeys({ kind }) {
  const isArea = kind === "rect" || kind === "disc";
  const cone = kind === "spot" ? SPOT_CONE : null;
  return { kind, visible: isArea ? false : null, cone, up: null, two_sided: null, range: null };
}

// The edits that give a lamp these properties, and keep the others.
export function lampEdits(index, changes) {
  const [entry, lamp] = [lampEntries()[index], { ...lampAt(index), ...changes }];
  if (norm(minus(lamp.position, lamp.target)) === 0) return [];
  lamp.size ||= changes.kind ? HIGHLIGHT.width * lamp.distance : 0;
  return keyEdits(["light", index], {
    ...(changes.kind && kindKeys(lamp)),
    ...((changes.kind ?? changes.position) && placeKeys(entry, lamp)),
    ...((changes.kind ?? changes.size) && sizeKeys(entry, lamp)),
    ...("brightness" in changes && { intensity: intensityOf(lamp) }),
  });
}

export function additionEdits(stem, lamp) {
  const name = unusedName(stem, lampEntries().map((entry) => entry.name));
  const keys = { name, ...kindKeys(lamp), ...placeKeys({}, lamp), ...sizeKeys({}, lamp), with_studio: true };
  return [{ key: ["light", lampEntries().length], value: withoutNulls(keys) }];
}

// The lamp's place after going to these angles and this distance about its target. Those not given stay.
export function orbitedTo(lamp, changes) {
  const { azimuth, elevation, distance } = { ...spherical(minus(lamp.position, lamp.target)), ...changes };
  return along(lamp.target, direction(azimuth, clamp(elevation, radians(-89), radians(89))), distance);
}

// A softbox above and to the left of the camera; each further one stands further round.
export function usualLamp() {
  const [{ centre, size }, { from, at }] = [subject(), scene.state.picture.shot];
  const azimuth = spherical(minus(from, at)).azimuth + USUAL.azimuth + NEXT_AZIMUTH * lampEntries().length;
  const distance = USUAL.distance * size;
  const position = along(centre, direction(azimuth, USUAL.elevation), distance);
  return { kind: "rect", position, target: centre, size: USUAL.width * distance, brightness: USUAL.brightness };
}

// The place from which a lamp is mirrored at a hit. Where that is downwards, the lamp comes closer, to stay above the
// floor. It keeps its apparent size.
export function highlightAt(view, { point, normal }, lamp = null) {
  const toCamera = towardsCamera(view, point);
  const way = along(times(toCamera, -1), normal, 2 * dot(toCamera, normal));
  const height = point[1] - floorUnder([point, point], scene.parts.objects);
  const wanted = lamp?.distance ?? USUAL.distance * Math.min(subject().size, 2 * heightAt(view, point));
  const distance = way[1] < 0 && height > 0 ? Math.min(wanted, (FLOOR_CLEARANCE * height) / -way[1]) : wanted;
  const width = lamp ? lamp.size / lamp.distance : HIGHLIGHT.width;
  const place = { position: along(point, way, distance), target: point, size: width * distance };
  return lamp ? place : { ...place, kind: "disc", brightness: HIGHLIGHT.brightness };
}
