// The Place tab: which object is placed, its numbers, and the buttons that turn, stand, add and remove it.

import { decalScaler } from "./decals.js";
import { byId, setChildren, setText } from "./dom.js";
import { editDraft, onDraft } from "./draft.js";
import { onFiles } from "./drops.js";
import { onClick, onNumbers, showNumbers } from "./entry_fields.js";
import { canReframe, reframingEdits } from "./framing.js";
import { startGizmo } from "./gizmo.js";
import { addModel, matchSize, removeObject } from "./models.js";
import {
  boxOf, isEditable, isOpenedModel, lengthUnit, mainObject, nameOf, objectEdits, objectOfPart, poseOf, savedEntryOf,
} from "./objects.js";
import { chooseTool, startTools, tool } from "./place_tools.js";
import { heightAboveFloor, place, placer } from "./placing.js";
import { currentScene, isLegacy, scene } from "./scene.js";
import { onSelection } from "./selection.js";
import { get } from "./server.js";
import { toast } from "./toasts.js";
import { diagonalOf, fromMatrix, scalesOf, sizeOf, transformVector } from "./transforms.js";
import { AXES, short, times } from "./vectors.js";

const FLOOR_TOLERANCE = 2e-5; // of the object's size: what the rounding of `at` leaves

let chosenEntry = 0;
let offer = null; // `{ entry, neighbour, factor }` while a new model seems to be in another unit
let redraw = null;

const placeable = () => scene.parts.objects.filter(isEditable);
const objectAt = (entry) => placeable().find((object) => object.entry === entry);
const labelOf = (object) => (isOpenedModel(object) ? "The model" : nameOf(object) ?? `Object ${object.entry + 1}`);
const listed = () => objectAt(chosenEntry) ?? placeable()[0];
const chosen = () => (listed()?.bounds ? listed() : null);

function whyNoneIsChosen() {
  if (listed()) return `${labelOf(listed())} is hidden or empty, so it cannot be placed.`;
  return scene.parts.objects.length > 0 ? "Objects of an included file cannot be moved." : "There is nothing to place.";
}

function choose(entry) {
  chosenEntry = entry;
  show();
  redraw();
}

function setPosition(number, axis, step) {
  const object = chosen();
  const change = times(AXES[axis], number / lengthUnit().factor - poseOf(object).at[axis]);
  place(placer(object).move(transformVector(fromMatrix(object.parent_to_world), change)), step);
}

function setAngle(number, axis, step) {
  place(placer(chosen()).rotateTo(poseOf(chosen()).rotate.with(axis, number)), step);
}

function scaleBy(factor, step) {
  if (factor > 0 && Number.isFinite(factor)) place(placer(chosen()).scale(factor), step);
}

const setExtent = (number, axis, step) => scaleBy(number / lengthUnit().factor / sizeOf(boxOf(chosen()))[axis], step);
const setScale = (percent, _, step) => scaleBy(percent / 100 / scalesOf(poseOf(chosen()).scale)[0], step);

// Only the server knows the lowest point of a model that has been turned.
async function standOnFloor() {
  await currentScene();
  const [object, height] = [chosen(), heightAboveFloor(chosen())];
  if (Math.abs(height) <= FLOOR_TOLERANCE * diagonalOf(boxOf(object))) return toast("It stands on the floor already.");
  return editDraft(placer(object).move([0, -height, 0]));
}

async function reset() {
  const object = chosen();
  const { at = null, rotate = null, scale = null } = savedEntryOf(object, (await get("document")).saved);
  const factor = Math.abs(scalesOf(scale ?? 1)[0] / scalesOf(poseOf(object).scale)[0]);
  const rescaling = factor === 1 ? [] : decalScaler(object)(factor);
  editDraft([...objectEdits(object, { at, rotate, scale }), ...rescaling]);
}

async function add(files) {
  const neighbour = chosen() ?? mainObject();
  const index = scene.parts.objects.indexOf(neighbour);
  const added = await addModel(files, neighbour);
  if (!added) return;
  offer = added.factor === 1 ? null : { ...added, neighbour: index };
  chooseTool(tool ?? "move");
  choose(added.entry);
}

function acceptOffer() {
  matchSize(objectAt(offer.entry), scene.parts.objects[offer.neighbour], offer.factor);
  closeOffer();
}

function closeOffer() {
  offer = null;
  byId("add-model").focus();
  show();
}

function showOffer() {
  const object = offer && scene.parts.objects[offer.neighbour]?.bounds && objectAt(offer.entry);
  byId("size-offer").hidden = !object;
  if (!object) return;
  const ratio = short(Math.max(offer.factor, 1 / offer.factor)).toLocaleString("en");
  const way = offer.factor < 1 ? "large" : "small";
  setText(byId("size-offer-text"), `${labelOf(object)} seems ${ratio} times too ${way}, as if drawn in another unit.`);
}

function show() {
  const [object, objects] = [chosen(), placeable()];
  setChildren(byId("object"), objects.map((each) => new Option(labelOf(each), each.entry)));
  byId("object").value = listed()?.entry;
  byId("object-row").hidden = objects.length < 2;
  byId("placement").disabled = !object;
  byId("placement-note").hidden = Boolean(object) || isLegacy();
  setText(byId("placement-note"), whyNoneIsChosen());
  byId("remove-object").disabled = !listed() || isOpenedModel(listed());
  showOffer();
  if (!object) return;
  byId("reframe").disabled = !canReframe();

  const [{ at, rotate, scale }, { name, factor }, box] = [poseOf(object), lengthUnit(), boxOf(object)];
  const precision = (factor * diagonalOf(box)) / 30;
  for (const id of ["position-unit", "extent-unit"]) setText(byId(id), name);
  showNumbers("position", times(at, factor), precision);
  showNumbers("rotation", rotate);
  showNumbers("extent", times(sizeOf(box), factor), precision);
  showNumbers("scale-row", [100 * scalesOf(scale)[0]], Math.abs(scalesOf(scale)[0]));
}

export function startPlace() {
  startTools();
  redraw = startGizmo(chosen);
  byId("object").addEventListener("change", ({ target }) => choose(Number(target.value)));
  onNumbers("position", setPosition, show);
  onNumbers("rotation", setAngle, show);
  onNumbers("extent", setExtent, show);
  onNumbers("scale-row", setScale, show);
  AXES.forEach((axis, i) => onClick(`quarter-${"XYZ"[i]}`, () => editDraft(placer(chosen()).turn(axis, 90, true))));
  onClick("stand", standOnFloor);
  onClick("reset-place", reset);
  onClick("reframe", () => editDraft(reframingEdits()));
  onFiles("add-model", add);
  onClick("remove-object", () => removeObject(listed()));
  onClick("match-sizes", acceptOffer);
  onClick("keep-size", closeOffer);
  onSelection((parts) => {
    const object = objectOfPart(parts.at(-1));
    if (object && isEditable(object)) choose(object.entry);
  });
  onDraft(show);
}
