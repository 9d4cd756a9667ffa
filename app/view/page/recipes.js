// A recipe is a part's material as a table of a scene file, such as {metal: "rose_gold:satin", roughness: 0.3}. This
// module reads recipes, and makes the edits that change them.

import { library } from "./library.js";
import { scene } from "./scene.js";
import { spoken } from "./words.js";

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

function recipeOfLook({ kind, gem, color, roughness, metalness, clearcoat, ior }) {
  if (kind === "gem") return gem ? { gem } : { gem: "diamond", base: color };
  const rounded = (number) => Number(number.toFixed(3));
  const keys = kind === "glass" ? { transmission: 1, ior: rounded(ior) } : { metalness: rounded(metalness) };
  return { base: color, roughness: rounded(roughness), ...keys, ...(clearcoat && { clearcoat: rounded(clearcoat) }) };
}

export function recipeOf(index) {
  const [{ rule }, look] = [partAt(index), lookOf(index)];
  const table = tableNamed(look.key);
  const isWhole = table && (rule === look.key || !scene.state.scene.is_model || table.metal || table.preset);
  return isWhole ? table : (recipeOfRule(rule ?? (look.key ? "" : look.name)) ?? { ...recipeOfLook(look), ...table });
}

// The shortest way to write a recipe as the material of a `dress` edit.
function written(recipe) {
  const keys = Object.keys(recipe).sort().join();
  if (keys === "metal") return recipe.metal;
  return keys === "base,preset" && /^#/.test(recipe.base) ? `${recipe.preset}:${recipe.base}` : recipe;
}

export function metalOf(index) {
  const [name, finish = library.finishes[0]] = recipeOf(index).metal?.split(":") ?? [];
  return { name, finish };
}

export const finished = (metal, finish) => (finish === library.finishes[0] ? metal : `${metal}:${finish}`);

// The material of the library that the part's own comes from, or undefined.
export function libraryNameOf(index) {
  const { metal, preset } = recipeOf(index);
  return metal ?? preset ?? (lookOf(index).gem || undefined);
}

export function materialTitle(index) {
  const [{ rule }, name] = [partAt(index), libraryNameOf(index)];
  if (name) return spoken(name).replace(":", ", ");
  return rule?.startsWith("#") ? rule : lookOf(index).name || "Unnamed material";
}

const byLook = (parts) => [...Map.groupBy(parts, (index) => partAt(index).look).values()];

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
    const { name } = metalOf(part);
    const base = name ? recipeOf(part).base : lookOf(part).color;
    return written({ metal: finished(name ?? library.metals[0], finish), ...(base && { base }) });
  });
}

// The file's own material is changed in place if no other part has it, or if a copy would lose its textures.
function isChangedInPlace(parts) {
  const [{ look }, { key, has_texture }] = [partAt(parts[0]), lookOf(parts[0])];
  return key && (has_texture || parts.length === scene.parts.parts.filter((part) => part.look === look).length);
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
