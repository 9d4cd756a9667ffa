// The Materials tab: the palette of metals, gems and presets, and which parts it acts on.

import { showAdjustments, startAdjustments } from "./adjustments.js";
import { edit } from "./changes.js";
import { byId, setText } from "./dom.js";
import { library } from "./library.js";
import { dressEdits, libraryNameOf } from "./recipes.js";
import { isShown, kindOf, usualParts } from "./roles.js";
import { onScene } from "./scene.js";
import { onSelection, selectedParts } from "./selection.js";
import { startSwatchDrag } from "./swatch_drag.js";
import { markTiles, startTiles, tile } from "./tiles.js";
import { toast } from "./toasts.js";
import { capitalised } from "./words.js";

const [palette, search] = ["palette", "material-search"].map(byId);
const kinds = byId("material-kinds").elements.kind;

function kindOfMaterial(name) {
  if (library.metals.includes(name)) return "metal";
  return library.gems.includes(name) ? "gem" : "preset";
}

const targetsFor = (kind) => (selectedParts().length > 0 ? selectedParts().filter(isShown) : usualParts(kind));

function dress(material) {
  kinds.value = kindOfMaterial(material); // a search may have found another kind
  const parts = targetsFor(kinds.value);
  if (parts.length > 0) edit(dressEdits(parts, material));
  else if (selectedParts().length > 0) toast("The selection is hidden. Show it first.");
  else toast("Select a part first, or drag the swatch onto one.");
}

function showTargets() {
  const parts = targetsFor(kinds.value);
  markTiles(palette, parts.length > 0 ? [libraryNameOf(parts[0])?.split(":")[0]] : []);
  showAdjustments(parts);
}

// A search looks through every kind.
function showPalette() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const each of palette.children) {
    const text = `${each.textContent} ${each.title}`.toLowerCase();
    const isFound = words.every((word) => text.includes(word));
    each.hidden = words.length > 0 ? !isFound : kindOfMaterial(each.value) !== kinds.value;
  }
  const isEmpty = [...palette.children].every((each) => each.hidden);
  setText(byId("no-materials"), isEmpty ? "No material has that name." : "");
  showTargets();
}

function turnTo(kind) {
  kinds.value = kind;
  search.value = "";
  palette.scrollTo(0, 0);
  showPalette();
}

function onSelected([first]) {
  const kind = first === undefined ? kinds.value : { metal: "metal", gem: "gem" }[kindOf(first)] ?? "preset";
  if (kind === kinds.value || search.value) showTargets();
  else turnTo(kind);
  palette.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function startMaterials({ presets }) {
  palette.append(...[...library.metals, ...library.gems].map((name) => tile(name)));
  palette.append(...presets.map(({ name, about }) => tile(name, undefined, capitalised(about))));
  startTiles(palette, dress);
  startSwatchDrag(palette);
  startAdjustments();
  byId("material-kinds").addEventListener("change", () => turnTo(kinds.value));
  search.addEventListener("input", showPalette);
  for (const name of ["parts", "current"]) onScene(name, showTargets);
  onSelection(onSelected);
  showPalette();
}
