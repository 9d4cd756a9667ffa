// A recipe is a part's material as a table of a scene file, such as {metal: "rose_gold:satin", roughness: 0.3}. This
// module reads recipes, and makes the edits that change them.

import { library, nearestMetal } from "./library.js";
import { isLegacy, scene } from "./scene.js";
import { spoken } from "./words.js";

const OWN_PREFIX = "my_"; // of the materials that the viewer names
const HIDDEN_LOOK = { name: "Hidden", kind: "plain", color: "#808080", roughness: 0, metalness: 0 };

const partAt = (index) => scene.parts.parts[index];
const tableNamed = (name) => (Object.hasOwn(scene.tree.materials ?? {}, name) ? scene.tree.materials[name] : null);

export const lookOf = (index) => scene.parts.looks[partAt(index).look] ?? HIDDEN_LOOK;

function recipeOfRule(rule) {
  const [name, variety] = rule.split(":");
  if (library.metals.includes(name)) return { metal: rule };
  if (library.presets.includes(name)) return { preset: name, ...(variety && { base: variety }) };
  return null;
}

function recipeOfLook({ name, kind, gem, color, roughness, metalness, clearcoat, ior }) {
  const isTinted = name !== gem && !/^#(..)\1\1$/.test(color); // by the model's file
  if (kind === "gem") return { gem: gem || "diamond", ...(isTinted && { base: color }) };
  const rounded = (number) => Number(number.toFixed(3));
  const metal = kind === "metal" && nearestMetal(color);
  if (metal?.isSame) return { metal: metal.name, roughness: rounded(roughness) };
  const keys = kind === "glass" ? { transmission: 1, ior: rounded(ior) } : { metalness: rounded(metalness) };
  return { base: color, roughness: rounded(roughness), ...keys, ...(clearcoat && { clearcoat: rounded(clearcoat) }) };
}

// The document's table for the part's material, unless that only amends a model's own.
function wholeTableOf(index) {
  const { key } = lookOf(index);
  const table = tableNamed(key);
  const isOfLibrary = table?.metal || table?.gem || table?.preset;
  return isOfLibrary || partAt(index).rule === key || !scene.state.scene.is_model ? table : null;
}

export function recipeOf(index) {
  const look = lookOf(index);
  const named = recipeOfRule(partAt(index).rule ?? (look.key ? "" : look.name));
  return wholeTableOf(index) ?? named ?? { ...recipeOfLook(look), ...tableNamed(look.key) };
}

// The shortest way to write a recipe as the material of a `dress` edit.
function written(recipe) {
  const keys = Object.keys(recipe).sort().join();
  if (keys === "metal") return recipe.metal;
  return keys === "base,preset" && /^#/.test(recipe.base) ? `${recipe.preset}:${recipe.base}` : recipe;
}

// Of a metal that is not the library's, the name is that of the nearest.
export function metalOf(index) {
  const [name, finish] = recipeOf(index).metal?.split(":") ?? [nearestMetal(lookOf(index).color).name];
  return { name, finish: finish ?? library.finishes[0] };
}

export const finished = (metal, finish) => (finish === library.finishes[0] ? metal : `${metal}:${finish}`);

// The material of the library that the part's own comes from, or undefined.
export function libraryNameOf(index) {
  const { metal, preset } = recipeOf(index);
  return metal ?? preset ?? (lookOf(index).gem || undefined);
}

export function materialTitle(index) {
  const [look, name, { base }] = [lookOf(index), libraryNameOf(index), recipeOf(index)];
  if (name) return spoken(name).replace(":", ", ") + (typeof base === "string" ? ` ${base}` : "");
  return look.name.startsWith(OWN_PREFIX) ? look.color : look.name || "Unnamed material";
}

export const byLook = (parts) => [...Map.groupBy(parts, (index) => partAt(index).look).values()];

// `materialOf` takes one of the parts. Parts that get the same material share an edit.
function dressEach(parts, materialOf) {
  const sets = Map.groupBy(byLook(parts), ([first]) => materialOf(first));
  return [...sets].map(([material, some]) => ({ dress: some.flat(), material }));
}

// A part that gets another metal keeps its finish.
export function dressEdits(parts, material) {
  const isMetal = library.metals.includes(material);
  return dressEach(parts, (part) => (isMetal ? finished(material, metalOf(part).finish) : material));
}

// A finish brings its own roughness. A metal that is not the library's keeps its colour.
export function finishEdits(parts, finish) {
  return dressEach(parts, (part) => {
    const { base } = recipeOf(part);
    return written({ metal: finished(metalOf(part).name, finish), ...(base && !isLegacy() && { base }) });
  });
}

// A material is changed in place if a copy would lose its textures, or if no other part has it. A model's metals and
// gems are copied all the same, since they may have been made from materials that the file describes otherwise.
function isChangedInPlace(parts) {
  const [{ look }, { key, kind, has_texture }] = [partAt(parts[0]), lookOf(parts[0])];
  const isAsWritten = kind === "plain" || kind === "glass" || wholeTableOf(parts[0]);
  const isUnshared = parts.length === scene.parts.parts.filter((part) => part.look === look).length;
  return key && (has_texture || (isAsWritten && isUnshared));
}

export const canAdjust = (index) => Boolean(lookOf(index).key || !lookOf(index).has_texture);

// Returns a function from a value to the edits that give it to this key of the parts' materials.
export function adjuster(parts, name) {
  const makers = byLook(parts).map((some) => {
    const [{ key, has_texture }, recipe] = [lookOf(some[0]), recipeOf(some[0])];
    if (name === "base" && has_texture) return (value) => ({ dress: some, material: value });
    if (isChangedInPlace(some)) return (value) => ({ key: ["materials", key, name], value });
    return (value) => ({ dress: some, material: written({ ...recipe, [name]: value }) });
  });
  return (value) => makers.map((make) => make(value));
}
