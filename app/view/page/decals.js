// Decals are the engravings and labels of the draft: each [text.NAME] on an object, and each projected [content.NAME].
// A decal is named by its key, as ["text", "engraving"].

import { draft, keyEdits, unusedName, valueAt, withoutNulls } from "./draft.js";
import { entryOf, familyOf, isCalled, naming, objectEdits, objectNamed, unscaledFrameOf } from "./objects.js";
import { projectorKeys, siteInObject } from "./projector.js";
import { scene } from "./scene.js";
import { shifted } from "./site.js";
import { clamp, short, shortPoint } from "./vectors.js";

const DEFAULT_TEXT_SIZE = 0.1;
const LETTER = { width: 0.6, height: 1, lineHeight: 1.2 }; // in ems, with room for descenders
const FILLED_SHARE = 0.8; // of the room
const NEARLY_FULL = 1.2; // the room over what a decal needs
const LIMITS = { leastHeight: 0.015, mostLetter: 0.075, mostPicture: 0.25 }; // in shares of the object's size
const STEEPEST_TAPER = 1.5; // the change of a wrapped surface's radius along its axis
const LENGTHS = ["size", "width", "depth", "bevel", "radius", "reach", "shift", "at"];

export const isPicture = ([table]) => table === "content";
export const isLogo = (entry) => "svg" in entry;
const contentsOf = (object) => [entryOf(object).content ?? []].flat();

export function allDecals() {
  const named = (table, test) => Object.keys(draft[table] ?? {}).map((name) => [table, name]).filter(test);
  return [...named("text", (key) => valueAt(key).on), ...named("content", (key) => valueAt(key).size && objectOf(key))];
}

export function objectOf(key) {
  if (!isPicture(key)) return objectNamed(valueAt(key).on);
  return scene.parts.objects.find((object) => contentsOf(object).includes(key[1]));
}

// A letter's height, or a picture's width.
export const sizeOf = (entry) => [entry.width ?? entry.size ?? DEFAULT_TEXT_SIZE].flat()[0];

function scaledLength(length, factor) {
  return Array.isArray(length) ? length.map((each) => short(each * factor, 6)) : short(length * factor);
}

function scaledKeys(entry, names, factor) {
  const full = "text" in entry ? { size: DEFAULT_TEXT_SIZE, ...entry } : entry;
  const present = names.filter((name) => name in full);
  return Object.fromEntries(present.map((name) => [name, scaledLength(full[name], factor)]));
}

export function resizedKeys(entry, size) {
  const keys = scaledKeys(entry, ["size", "width", "depth", "bevel"], size / sizeOf(entry));
  return isLogo(entry) && !keys.size && !keys.width ? { ...keys, width: short(size) } : keys;
}

// An object's scale does not reach its own decals. The result gives the edits that scale them by a factor from now.
export function decalScaler(object) {
  const inline = contentsOf(object).flatMap((content, i) => {
    if (!content.size) return [];
    return [["object", object.entry, "content", ...(Array.isArray(entryOf(object).content) ? [i] : [])]];
  });
  const keys = [...allDecals().filter((key) => objectOf(key) === object), ...inline];
  const entries = keys.map(valueAt);
  return (factor) => keys.flatMap((key, i) => keyEdits(key, scaledKeys(entries[i], LENGTHS, factor)));
}

// The width and height of a decal whose size is 1. `aspect` is a picture's width over its height.
export function extentOf({ text }, aspect = 1) {
  if (typeof text !== "string") return [1, 1 / aspect];
  const lines = text.split("\n");
  const letters = Math.max(1, ...lines.map((line) => [...line].length));
  return [letters * LETTER.width, LETTER.height + (lines.length - 1) * LETTER.lineHeight];
}

// The size in the world at which a decal suits a site.
export function fittingSize({ room: [left, right, down, up], size }, extent, isText) {
  const most = size * (isText ? LIMITS.mostLetter : LIMITS.mostPicture / Math.max(...extent));
  const fitting = FILLED_SHARE * Math.min((left + right) / extent[0], (down + up) / extent[1]);
  return clamp(fitting, Math.min((LIMITS.leastHeight * size) / extent[1], most), most);
}

// Keeps a decal off the edges. In a room that it nearly fills, as across a band, it goes in the middle.
function offsetWithin(before, after, length) {
  const margin = length / 2 / FILLED_SHARE;
  if (before + after > NEARLY_FULL * 2 * margin) return clamp(0, margin - before, after - margin);
  return clamp((after - before) / 2, -length / 2, length / 2);
}

// The keys that put a decal of this width and height in the world on a surveyed site.
export function placeKeys(object, site, [width, height]) {
  const [left, right, down, up] = site.room;
  const rise = offsetWithin(down, up, height);
  const own = siteInObject(shifted(site, offsetWithin(left, right, width), rise), unscaledFrameOf(object));
  return { ...projectorKeys(own, site.size / own.scale, (STEEPEST_TAPER * Math.abs(rise)) / own.scale), shift: null };
}

export const shiftKey = (shift, size) => (shift.some(Boolean) ? shortPoint(shift, 100 * size) : null);

const listing = (object, contents) => objectEdits(object, { content: contents.length > 0 ? contents : null });
const unlisting = ([, name], object) => listing(object, contentsOf(object).filter((each) => each !== name));

// The edits that put a decal on an object, and the keys that its table needs for that.
function attaching(key, object) {
  if (isPicture(key)) return { keys: {}, edits: listing(object, [...contentsOf(object), key[1]]) };
  const { name, edits } = naming(object);
  return { keys: { on: name }, edits };
}

export const unusedDecalKey = (table, stem) => [table, unusedName(stem, Object.keys(draft[table] ?? {}))];

export function additionEdits(key, object, values) {
  const { keys, edits } = attaching(key, object);
  return [...edits, { key, value: withoutNulls({ ...values, ...keys }) }];
}

export function moveEdits(key, object, values) {
  const old = objectOf(key);
  if (old === object) return keyEdits(key, values);
  const { keys, edits } = attaching(key, object);
  return [...(isPicture(key) ? unlisting(key, old) : []), ...edits, ...keyEdits(key, { ...values, ...keys })];
}

export function removalEdits(key) {
  const users = isPicture(key) ? scene.parts.objects.filter((object) => contentsOf(object).includes(key[1])) : [];
  return [...users.flatMap((object) => unlisting(key, object)), { key, value: null }];
}

// The decals that nothing would show without this object.
export function decalsOnlyOn(object) {
  const family = familyOf(object);
  const shows = (each, key) => (isPicture(key) ? contentsOf(each).includes(key[1]) : isCalled(each, valueAt(key).on));
  const isElsewhere = (key) => scene.parts.objects.some((each) => !family.includes(each) && shows(each, key));
  return allDecals().filter((key) => family.some((each) => shows(each, key)) && !isElsewhere(key));
}
