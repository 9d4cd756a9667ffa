// The scene's objects, as the draft places them. Each is an item of `scene.parts.objects`.

import { draft, keyEdits, unusedName } from "./draft.js";
import { scene } from "./scene.js";
import {
  boxAround, centreOf, compose, cornersOf, determinant, diagonalOf, fromMatrix, fromPose, inverse, sizeOf,
  transformPoint,
} from "./transforms.js";
import { norm, times } from "./vectors.js";

const LEAST_GROUND_RATIO = 2; // of a ground's width to that of what stands on it

export const isOpenedModel = (object) => object.entry === 0 && scene.state.scene?.is_model;
export const entryOf = (object) => draft.object?.[object.entry] ?? {};
export const isEditable = (object) => isOpenedModel(object) || draft.object?.[object.entry] !== undefined;
export const objectOfPart = (part) => scene.parts.objects[scene.parts.parts[part]?.object];
export const nameOf = (object) => (object.entry === null ? object.name : entryOf(object).name ?? entryOf(object).id);
export const isCalled = (object, name) => Boolean(name) && [nameOf(object), entryOf(object).id].includes(name);
export const objectNamed = (name) => scene.parts.objects.find((object) => isCalled(object, name));
export const unusedObjectName = (stem) => unusedName(stem, [...scene.parts.objects.map(nameOf), "model"]);

// The edits that give an opened model its table, if it has none yet.
export function modelTableEdits() {
  return scene.state.scene.is_model && !draft.object?.length ? [{ key: ["object", 0], value: { name: "model" } }] : [];
}

export const objectEdits = (object, values) => [...modelTableEdits(), ...keyEdits(["object", object.entry], values)];

// The name by which other entries can refer to an object, and the edits that give it one.
export function naming(object) {
  if (nameOf(object)) return { name: nameOf(object), edits: [] };
  const name = isOpenedModel(object) && !objectNamed("model") ? "model" : unusedObjectName("object");
  return { name, edits: objectEdits(object, { name }) };
}

function carries(carrier, object) {
  const parent = entryOf(object).parent && objectNamed(entryOf(object).parent);
  return carrier === object || (Boolean(parent) && carries(carrier, parent));
}

// The object, and all that it carries.
export const familyOf = (object) => scene.parts.objects.filter((each) => carries(object, each));

export function strangersTo(object) {
  return scene.parts.objects.filter((each) => !carries(object, each) && !carries(each, object));
}

export const poseOf = (object) => ({ at: [0, 0, 0], rotate: [0, 0, 0], scale: 1, ...entryOf(object) });

// The object's table in the tree of the saved file, or {}. Removals shift the indices, so one that is not found by its
// name is counted among the entries that differ from it only by what the page changes.
export function savedEntryOf(object, saved) {
  const likeness = ({ at, rotate, scale, name, content, ...rest }) => JSON.stringify(Object.entries(rest).sort());
  const isAlike = (entry) => likeness(entry) === likeness(entryOf(object));
  const entries = saved?.object ?? [];
  const rank = (draft.object ?? []).slice(0, object.entry).filter(isAlike).length;
  return entries.find(({ name, id }) => isCalled(object, name ?? id)) ?? entries.filter(isAlike)[rank] ?? {};
}

// The object's own axes in the world, without its scale. A text's projector is placed in these.
export function unscaledFrameOf(object) {
  const world = fromMatrix(object.to_world);
  const own = compose(inverse(fromMatrix(object.parent_to_world)), world);
  const scales = own.axes.map((axis, i) => norm(axis) * (i === 0 ? Math.sign(determinant(own)) : 1));
  return { ...world, axes: world.axes.map((axis, i) => times(axis, 1 / scales[i])) };
}

// The corners of the box that the server has measured, carried along to where the draft has the object.
export function cornersNow(object) {
  if (!isEditable(object)) return cornersOf(object.bounds);
  const now = compose(fromMatrix(object.parent_to_world), fromPose(poseOf(object)));
  const since = compose(now, inverse(fromMatrix(object.to_world)));
  return cornersOf(object.bounds).map((corner) => transformPoint(since, corner));
}

export const boxOf = (object) => boxAround(cornersNow(object));

// The first object that the file itself holds. Those that it includes are mostly scenery.
export function mainObject() {
  const shown = scene.parts.objects.filter(({ bounds }) => bounds);
  return shown.find(({ entry }) => entry !== null) ?? shown[0];
}

export const mainBox = () => mainObject()?.bounds ?? [[-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]];

// The top of a wide, low object under the box, or else the lowest point of the others, or else y = 0.
export function floorUnder(box, others) {
  const boxes = others.map(({ bounds }) => bounds).filter(Boolean);
  const isWider = (other, i) => sizeOf(other)[i] >= LEAST_GROUND_RATIO * sizeOf(box)[i];
  const spans = ([low, high], i) => low[i] <= centreOf(box)[i] && centreOf(box)[i] <= high[i];
  const isGround = (other) => [0, 2].every((i) => isWider(other, i) && spans(other, i)) && other[1][1] <= box[1][1];
  const tops = boxes.filter(isGround).map(([, high]) => high[1]);
  if (tops.length > 0) return Math.max(...tops);
  return boxes.length > 0 ? Math.min(...boxes.map(([low]) => low[1])) : 0;
}

// The unit in which lengths are shown, with how many of it make one of the scene's. STL, OBJ and PLY name no unit,
// and a model that would be a house in metres is a jewel in millimetres.
export function lengthUnit() {
  const isModel = mainObject() && isOpenedModel(mainObject());
  const size = diagonalOf(mainBox()) / (isModel ? norm(fromMatrix(mainObject().to_world).axes[0]) : 1);
  if (size >= 5 && /\.(stl|obj|ply)$/i.test(draft.base ?? "")) return { name: "mm", factor: 1 };
  return size < 1 ? { name: "mm", factor: 1000 } : { name: "m", factor: 1 };
}

export function lengthText(length) {
  const unit = lengthUnit();
  const { name, factor } = unit.name === "m" && Math.abs(length) < 1 ? { name: "mm", factor: 1000 } : unit;
  return `${Number((length * factor).toPrecision(Math.abs(length * factor) < 1 ? 2 : 3))} ${name}`;
}
