// Edits that hold the camera still while an object moves, and that let it frame everything again.

import { draft, keyEdits } from "./draft.js";
import { scene } from "./scene.js";
import { degrees, minus, norm, short, shortPoint, spherical } from "./vectors.js";

const optionOf = (name) => draft.render?.[name] ?? scene.state.options[name.replace("_", "-")];
const isFramedWhole = () => !scene.state.scene?.cameras.length || Boolean(optionOf("orbit") ?? optionOf("fill"));

// The automatic framing follows the model, so without these a move would seem to do nothing.
export function pinningEdits() {
  const shot = scene.state.picture?.shot;
  if (!shot || optionOf("look_from") || !isFramedWhole()) return [];
  const point = (xyz) => shortPoint(xyz, norm(minus(shot.from, shot.at)));
  return keyEdits(["render"], { look_from: point(shot.from), look_at: point(shot.at), fov: short(shot.fov, 5) });
}

export const canReframe = () => Boolean(scene.state.picture && optionOf("look_from")) && isFramedWhole();

// The view keeps its direction. A scene's own camera stays as it is.
export function reframingEdits() {
  if (!canReframe()) return [];
  const { from, at } = scene.state.picture.shot;
  const { azimuth, elevation } = spherical(minus(from, at));
  const orbit = [azimuth, elevation].map((angle) => Number(degrees(angle).toFixed(1)));
  return keyEdits(["render"], { look_from: null, look_at: null, focus: null, orbit });
}
