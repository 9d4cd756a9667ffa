// The controls that add, move, edit and remove engravings and labels.

import {
  additionEdits, allDecals, extentOf, fittingSize, isLogo, isPicture, moveEdits, objectOf, placeKeys, removalEdits,
  resizedKeys, shiftKey, sizeOf, unusedDecalKey,
} from "./decals.js";
import { byId } from "./dom.js";
import { editDraft, keyEdits, onDraft, valueAt } from "./draft.js";
import { keepFiles, onFiles } from "./drops.js";
import { entryList, hexOf, onClick, onInput, showRow } from "./entry_fields.js";
import { choicesNamed, onChoice, showChoice, showSlider } from "./fields.js";
import { isEditable, lengthText, mainBox, nameOf, objectOfPart, unscaledFrameOf } from "./objects.js";
import { askForPoint } from "./picking.js";
import { chooseTool, onTool } from "./place_tools.js";
import { angleOf, projectorKeys, rotateAtAngle, siteOfKeys } from "./projector.js";
import { scene } from "./scene.js";
import { surveyAt } from "./site.js";
import { toast } from "./toasts.js";
import { centreOf, diagonalOf, inverse, principal, transformPoint } from "./transforms.js";
import { dot, minus, norm, short } from "./vectors.js";
import { currentView } from "./view_space.js";

const FIRST_TEXT = "For ever";
const USUAL_DEPTH = 0.03; // of the size, as in the renderer
// Matt and mid grey, so that it shows against both the bright and the dark reflections in polished metal.
const ENGRAVED = { kind: "engraving", color: "#999999", roughness: 0.45, depth: null };
const SHIFT_RANGE = 2; // in sizes

let chosen = null; // a decal's key
let newSite = null; // while a new text is first typed, its size follows its words
let showList = null;

const entry = () => valueAt(chosen);
const set = (values, step) => editDraft(keyEdits(chosen, values), step);
const unitOf = (object) => norm(unscaledFrameOf(object).axes[1]);
const spanOf = (object) => diagonalOf(object?.bounds ?? mainBox()) / (object ? unitOf(object) : 1);
const isChosen = (key) => key.join() === chosen?.join();

function choose(key) {
  if (key) chooseTool(null);
  chosen = key;
  show();
}

function refusalOf(hit, needsTable) {
  const object = objectOfPart(hit.part);
  const look = scene.parts.looks[scene.parts.parts[hit.part]?.look];
  if (look?.kind === "gem") return "A stone takes no engraving or label.";
  if (!object || (!isEditable(object) && (needsTable || !nameOf(object)))) return "That belongs to an included file.";
  return currentView() ? null : "Choose a view that is not all around.";
}

// Resolves to the object that the user points at and the site there, or to null.
async function askForSite(prompt, needsTable) {
  chooseTool(null);
  for (let hit; (hit = await askForPoint(prompt)); ) {
    const refusal = refusalOf(hit, needsTable);
    if (!refusal) return { object: objectOfPart(hit.part), site: await surveyAt(currentView(), hit) };
    toast(refusal);
  }
  return null;
}

const scaled = (extent, size) => extent.map((each) => each * size);

// `values(size)` gives the keys of its table, without those of its place. Resolves to its site, or to null.
async function add(key, prompt, aspect, values) {
  const found = await askForSite(prompt, isPicture(key));
  if (!found) return null;
  const { object, site } = found;
  const extent = extentOf(values(1), aspect);
  const size = fittingSize(site, extent, "text" in values(1));
  const table = { ...values(short(size / unitOf(object), 3)), ...placeKeys(object, site, scaled(extent, size)) };
  const added = editDraft(additionEdits(key, object, table));
  choose(key);
  return (await added) ? site : null;
}

async function addText() {
  const key = unusedDecalKey("text", "engraving");
  const values = (size) => ({ text: FIRST_TEXT, font: "serif", size, ...ENGRAVED });
  const site = await add(key, "Choose where the text goes", 1, values);
  if (!site) return;
  newSite = site;
  byId("decal-text").focus();
  byId("decal-text").select();
}

// An SVG shows in an <img> without running anything. A format that the browser lacks counts as square.
async function aspectOf(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().catch(() => null);
  URL.revokeObjectURL(image.src);
  return image.naturalWidth / image.naturalHeight || 1;
}

async function addPicture([file]) {
  const [{ upload }, aspect] = await Promise.all([keepFiles([file], file.name), aspectOf(file)]);
  const isSvg = /\.svgz?$/i.test(file.name);
  const key = isSvg ? unusedDecalKey("text", "logo") : unusedDecalKey("content", "label");
  const values = (size) => (isSvg ? { svg: { upload }, width: size, kind: "ink" } : { image: { upload }, size });
  await add(key, `Choose where ${file.name} goes`, aspect, values);
}

async function move() {
  const key = chosen;
  const found = await askForSite("Choose its new place", isPicture(key));
  if (!found || !valueAt(key)) return;
  const { object, site } = found;
  const extent = scaled(extentOf(valueAt(key)), sizeOf(valueAt(key)) * unitOf(object));
  editDraft(moveEdits(key, object, placeKeys(object, site, extent)));
}

function setText(text, step) {
  if (!text.trim()) return;
  if (!newSite) return set({ text }, step);
  const [object, extent] = [objectOf(chosen), extentOf({ text })];
  const size = fittingSize(newSite, extent, true);
  const keys = placeKeys(object, newSite, scaled(extent, size));
  return set({ text, ...resizedKeys(entry(), short(size / unitOf(object), 3)), ...keys }, step);
}

function styleOf({ kind, depth, bevel }) {
  const isCut = kind ? kind === "engraving" : depth !== undefined || bevel !== undefined;
  return isCut ? (depth < 0 ? "raised" : "engraved") : kind ?? "ink";
}

// Ink is black or white, whichever stands out. A logo keeps its own colours.
function inkColor() {
  const index = scene.parts.objects.indexOf(objectOf(chosen));
  const part = scene.parts.parts.find(({ object }) => object === index);
  const green = parseInt(scene.parts.looks[part?.look]?.color.slice(3, 5), 16);
  return !isLogo(entry()) && green < 100 ? "#ffffff" : null;
}

function setStyle(style) {
  const plain = { kind: "engraving", color: null, roughness: null, depth: null, bevel: null, strength: null };
  const raised = { depth: short(-USUAL_DEPTH * sizeOf(entry())) };
  set({ ...plain, ...{ engraved: ENGRAVED, raised, ink: { kind: "ink", color: inkColor() } }[style] });
}

// A flat decal that is made to wrap bends about its object's origin if that is near the middle, or else the middle.
function setWrap(wrap) {
  const [site, object] = [siteOfKeys(entry()), objectOf(chosen)];
  if (!site || !object) return set({ wrap, at: null, radius: null, reach: null });
  const middle = transformPoint(inverse(unscaledFrameOf(object)), centreOf(object.bounds));
  const offset = norm(middle) < spanOf(object) / 4 ? site.point : minus(site.point, middle);
  const radius = site.radius ?? Math.max(Math.abs(dot(offset, site.normal)), sizeOf(entry()));
  return set(projectorKeys({ ...site, wrap, radius }, spanOf(object)));
}

function setAngle(angle, step) {
  set({ rotate: rotateAtAngle(entry().rotate ?? [0, 0, 0], angle) }, step);
}

function setShift(axis, share, step) {
  const size = sizeOf(entry());
  set({ shift: shiftKey((entry().shift ?? [0, 0]).with(axis, share * SHIFT_RANGE * size), size) }, step);
}

function showFields(decal) {
  const [size, style, isText] = [sizeOf(decal), styleOf(decal), !isPicture(chosen)];
  const isCut = isText && ["engraved", "raised"].includes(style);
  const isFlat = (decal.wrap ?? "flat") === "flat";
  const rows = {
    "decal-text": typeof decal.text === "string", "decal-font": "text" in decal, "decal-style": isText,
    "decal-color": isText, "decal-depth": isCut, "decal-angle": isFlat,
  };
  for (const [id, isShown] of Object.entries(rows)) showRow(id, isShown);
  byId("flip-decal").hidden = !decal.rotate;

  const text = byId("decal-text");
  const isCleared = text === document.activeElement && !text.value.trim();
  if (rows["decal-text"] && text.value !== decal.text && !isCleared) text.value = decal.text;
  showChoice(byId("decal-font"), decal.font ?? "sans-serif");
  showChoice(byId("decal-style"), style);
  showChoice(byId("decal-wrap"), decal.wrap ?? "flat");
  byId("decal-color").value = hexOf(decal.color ?? (style === "ink" ? 0 : 1));

  const depth = Math.abs(decal.depth ?? USUAL_DEPTH * size);
  const angle = Math.round(principal(angleOf(decal.rotate ?? [0, 0, 0])));
  showSlider(byId("decal-size"), Math.log10(size / spanOf(objectOf(chosen))), lengthText(size));
  showSlider(byId("decal-depth"), depth / size, lengthText(depth));
  showSlider(byId("decal-angle"), angle, `${angle}°`);
  ["decal-right", "decal-up"].forEach((id, axis) => {
    const shift = decal.shift?.[axis] ?? 0;
    showSlider(byId(id), shift / size / SHIFT_RANGE, lengthText(shift));
  });
}

function rowOf(key) {
  const decal = valueAt(key);
  const words = [decal.text ?? []].flat().map((span) => span.text ?? span).join("");
  const file = decal.svg ?? decal.image ?? "";
  return [words || (file.upload ?? file).split("/").pop(), isPicture(key) ? "label" : styleOf(decal)];
}

function show() {
  const keys = allDecals();
  const index = keys.findIndex(isChosen);
  showList(keys.map(rowOf), index);
  byId("decal").hidden = index < 0;
  if (index >= 0) showFields(entry());
}

export function startDecals({ fonts }) {
  showList = entryList("decals", {
    choose: (index) => choose(isChosen(allDecals()[index]) ? null : allDecals()[index]),
    remove: (index) => editDraft(removalEdits(allDecals()[index])),
  });
  byId("decal-font").append(...choicesNamed(fonts.join("|")));
  onClick("add-text", addText);
  onFiles("add-picture", addPicture);
  onClick("move-decal", move);
  onClick("flip-decal", () => setAngle(angleOf(entry().rotate) + 180));
  onInput("decal-text", setText);
  byId("decal-text").addEventListener("blur", () => (newSite = null));
  onChoice("decal-font", (font) => set({ font }));
  onChoice("decal-style", setStyle);
  onChoice("decal-wrap", setWrap);
  onInput("decal-color", (color, step) => set({ color }, step));
  onInput("decal-angle", setAngle);
  onInput("decal-right", (share, step) => setShift(0, share, step));
  onInput("decal-up", (share, step) => setShift(1, share, step));
  onInput("decal-size", (power, step) => {
    set(resizedKeys(entry(), short(10 ** power * spanOf(objectOf(chosen)), 3)), step);
  });
  onInput("decal-depth", (share, step) => {
    set({ depth: short(share * sizeOf(entry()) * (entry().depth < 0 ? -1 : 1), 3) }, step);
  });
  onTool((tool) => tool && choose(null));
  onDraft(show);
}
