// Moves, turns and scales an object. Vectors and points are in the world, whatever carries the object.

import { decalScaler } from "./decals.js";
import { editDraft } from "./draft.js";
import { pinningEdits } from "./framing.js";
import { boxOf, cornersNow, entryOf, floorUnder, objectEdits, poseOf, strangersTo } from "./objects.js";
import {
  axesOfRotate, boxAround, centreOf, determinant, diagonalOf, fromMatrix, inverse, rotateOfAxes, transformPoint,
  transformVector, turned,
} from "./transforms.js";
import { along, minus, norm, plus, short, shortPoint, unit } from "./vectors.js";

export const footOf = (box) => centreOf(box).with(1, box[0][1]);

// Starts a gesture. Each of the result's functions gives the edits for a change from the pose at the start.
export function placer(object) {
  const [pose, box, corners, scaleDecals] = [poseOf(object), boxOf(object), cornersNow(object), decalScaler(object)];
  const toParent = inverse(fromMatrix(object.parent_to_world));
  const precision = diagonalOf(box) * norm(toParent.axes[0]);

  function edits({ at, ...keys }, factor = 1) {
    const written = shortPoint(at, precision * factor);
    return objectEdits(object, { ...(("at" in entryOf(object) || written.some(Boolean)) && { at: written }), ...keys });
  }

  // About the middle of the box. With `staysOnFloor`, the box's bottom keeps its height.
  function turn(axis, angle, staysOnFloor) {
    const about = (point, centre, way) => plus(centre, turned(minus(point, centre), way, angle));
    const own = unit(transformVector(toParent, axis)).map((each) => each * Math.sign(determinant(toParent)));
    const [low] = boxAround(corners.map((corner) => about(corner, centreOf(box), axis)));
    const lift = transformVector(toParent, [0, staysOnFloor ? box[0][1] - low[1] : 0, 0]);
    const rotate = rotateOfAxes(axesOfRotate(pose.rotate).map((each) => turned(each, own, angle)));
    return edits({ at: plus(about(pose.at, transformPoint(toParent, centreOf(box)), own), lift), rotate });
  }

  // Sets `rotate` itself, and keeps the middle of the box where it is.
  function rotateTo(rotate) {
    const centre = transformPoint(toParent, centreOf(box));
    const offset = transformPoint(inverse({ axes: axesOfRotate(pose.rotate), origin: centre }), pose.at);
    return edits({ at: transformPoint({ axes: axesOfRotate(rotate), origin: centre }, offset), rotate });
  }

  // About the foot, so that the object stays on the floor.
  function scale(factor, offset = [0, 0, 0]) {
    const foot = transformPoint(toParent, footOf(box));
    const at = plus(along(foot, minus(pose.at, foot), factor), transformVector(toParent, offset));
    const scaled = (each) => short(each * factor, 5);
    const keys = { at, scale: Array.isArray(pose.scale) ? pose.scale.map(scaled) : scaled(pose.scale) };
    return [...edits(keys, factor), ...scaleDecals(factor)];
  }

  const move = (offset) => edits({ at: plus(pose.at, transformVector(toParent, offset)) });
  return { box, move, turn, rotateTo, scale };
}

// Applies edits of a pose with the camera held still.
export const place = (edits, step) => editDraft([...pinningEdits(), ...edits], step);

export const heightAboveFloor = (object) => boxOf(object)[0][1] - floorUnder(boxOf(object), strangersTo(object));
