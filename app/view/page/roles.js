// Finds parts by what they are in the piece. Hidden parts are left out.

import { byLook, lookOf, metalOf } from "./recipes.js";
import { scene } from "./scene.js";

export const ROLE_NOUNS = { metal: "metal part", centre: "centre stone", accent: "accent stone", other: "part" };

export const groupOf = (index) => scene.parts.groups[scene.parts.parts[index].group];
export const isShown = (index) => !scene.parts.parts[index].is_hidden;
export const allParts = () => [...scene.parts.parts.keys()];
export const shownParts = () => allParts().filter(isShown);
export const partsInRole = (role) => shownParts().filter((index) => groupOf(index).role === role);
export const equalsOf = (parts) => [...new Set(parts.map(groupOf))].flatMap((group) => group.parts);

// What a part has been dressed in counts for more than the role that the file gives it.
export function kindOf(index) {
  const [{ role }, { kind }] = [groupOf(index), lookOf(index)];
  if (scene.parts.parts[index].rule || role === "other") return kind;
  return role === "metal" ? "metal" : "gem";
}

const partsOfKind = (kind) => shownParts().filter((index) => kindOf(index) === kind);
const firstFilled = (...lists) => lists.find((list) => list.length > 0) ?? [];

export const mainStones = () => firstFilled(partsInRole("centre"), partsOfKind("gem"));

// Where a material of this kind goes when nothing is selected.
export function usualParts(kind) {
  const alone = scene.parts.groups.length === 1 ? shownParts() : [];
  if (kind === "metal") return firstFilled(partsOfKind("metal"), partsInRole("metal"), alone);
  if (kind === "gem") return firstFilled(mainStones(), alone.filter((index) => groupOf(index).role !== "metal"));
  return alone;
}

function boxArea(index) {
  const [x, y, z] = groupOf(index).size;
  return x * y + y * z + z * x;
}

// The parts in the metal of which there is most, in whatever finish.
export function mainMetalParts() {
  const looks = Map.groupBy(byLook(usualParts("metal")), ([first]) => metalOf(first).name);
  const metals = [...looks.values()].map((some) => some.flat());
  const area = (parts) => parts.reduce((sum, index) => sum + boxArea(index), 0);
  return metals.sort((a, b) => area(b) - area(a))[0] ?? [];
}
