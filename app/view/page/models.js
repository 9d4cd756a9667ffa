// Adds a model beside the others, and removes an object with all that refers to it.

import { decalsOnlyOn } from "./decals.js";
import { draft, editDraft } from "./draft.js";
import { keepFiles } from "./drops.js";
import { reframingEdits } from "./framing.js";
import { boxOf, familyOf, floorUnder, isCalled, modelTableEdits, unusedObjectName } from "./objects.js";
import { footOf, placer } from "./placing.js";
import { scene } from "./scene.js";
import { RequestError } from "./server.js";
import { toast } from "./toasts.js";
import { boxAround, diagonalOf, sizeOf } from "./transforms.js";
import { along, AXES, best, dot, minus, shortPoint, times } from "./vectors.js";
import { currentView } from "./view_space.js";

const GAP = 0.1; // between two models, in diagonals of the smaller
const SCENERY_RATIO = 3; // of an object's size to the neighbour's, beyond which a model may stand on or in it
const OTHER_UNIT_RATIO = 20; // of two models' sizes, beyond which their units seem to differ

// Where the foot of a box goes, to the right of its neighbour as the camera sees them. It clears the other models too.
function footBeside(neighbour, box, others) {
  const right = currentView()?.right ?? AXES[0];
  const way = best([0, 2].flatMap((i) => [AXES[i], times(AXES[i], -1)]), (each) => dot(each, right));
  const isPeer = (other) => other && diagonalOf(other) < SCENERY_RATIO * diagonalOf(neighbour);
  const peers = others.map(({ bounds }) => bounds).filter(isPeer);
  const edge = Math.max(...boxAround([...neighbour, ...peers.flat()]).map((corner) => dot(corner, way)));
  const gap = GAP * Math.min(diagonalOf(box), diagonalOf(neighbour));
  const foot = footOf(neighbour);
  return along(foot, way, edge - dot(foot, way) + gap + Math.abs(dot(sizeOf(box), way)) / 2);
}

// The power of ten that brings a box to its neighbour's unit, or 1 if they may share one.
function unitFactor(neighbour, box) {
  const ratio = diagonalOf(neighbour) / diagonalOf(box);
  return Math.max(ratio, 1 / ratio) > OTHER_UNIT_RATIO ? Number(`1e${Math.round(Math.log10(ratio))}`) : 1;
}

// Resolves to the new object's entry and its `unitFactor`, or to null. `neighbour` may be null.
export async function addModel(files, neighbour) {
  const { upload, bounds } = await keepFiles(files);
  if (!bounds) throw new RequestError("That model shows nothing.");
  const name = unusedObjectName(upload.split("/").pop().replace(/\.[^.]*$/, ""));
  const others = scene.parts.objects;
  const beside = neighbour && boxOf(neighbour);
  const foot = beside ? footBeside(beside, bounds, others) : [0, floorUnder(bounds, others), 0];
  const start = modelTableEdits();
  const entry = (draft.object?.length ?? 0) + start.length;
  const value = { name, mesh: { upload }, at: shortPoint(minus(foot, footOf(bounds)), diagonalOf(bounds)) };
  const isAdded = await editDraft([...reframingEdits(), ...start, { key: ["object", entry], value }]);
  return isAdded ? { entry, factor: beside ? unitFactor(beside, bounds) : 1 } : null;
}

// Scales an object, and stands it beside its neighbour again.
export function matchSize(object, neighbour, factor) {
  const { box, scale } = placer(object);
  const others = scene.parts.objects.filter((each) => each !== object);
  const foot = footBeside(boxOf(neighbour), box.map((corner) => times(corner, factor)), others);
  return editDraft([...reframingEdits(), ...scale(factor, minus(foot, footOf(box)))]);
}

// The edits that remove the entries of a list that pass a test, from the last to the first.
function removals(table, isRemoved) {
  const indices = (draft[table] ?? []).flatMap((entry, i) => (isRemoved(entry, i) ? i : []));
  return indices.reverse().map((i) => ({ key: [table, i], value: null }));
}

// A mover that also moves other objects keeps those.
function moverEdits(isGone) {
  const namesOf = ({ objects }) => [objects].flat();
  const shortenings = (draft.mover ?? []).map(namesOf).flatMap((names, i) => {
    const kept = names.filter((name) => !isGone(name));
    return kept.length > 0 && kept.length < names.length ? { key: ["mover", i, "objects"], value: kept } : [];
  });
  return [...shortenings, ...removals("mover", (mover) => namesOf(mover).every(isGone))];
}

export function removeObject(object) {
  const family = familyOf(object);
  const isInFamily = (name) => family.some((each) => isCalled(each, name));
  const isCarried = ({ parent }) => isInFamily(parent);
  if (isCarried(draft.camera ?? {})) return toast("It carries the scene's camera, so it cannot be removed.");
  const signs = Object.keys(draft.text ?? {}).filter((name) => isCarried(draft.text[name]));
  return editDraft([
    ...[...decalsOnlyOn(object), ...signs.map((name) => ["text", name])].map((key) => ({ key, value: null })),
    ...removals("light", isCarried),
    ...removals("emitter", isCarried),
    ...moverEdits(isInFamily),
    ...removals("object", (_, i) => family.some(({ entry }) => entry === i)),
  ]);
}
