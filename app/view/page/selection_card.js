// The card above the Parts and Materials tabs: it names the selection, and has the buttons that change it.

import { all, byId, setText } from "./dom.js";
import { libraryNameOf, lookOf, materialTitle, recipeOf } from "./recipes.js";
import { equalsOf, groupOf, isShown, partsInRole, ROLE_NOUNS } from "./roles.js";
import { placeTabStop, roveIn } from "./roving.js";
import { onScene, scene } from "./scene.js";
import { isSelected, onSelection, select, selectedParts, setAdding, toggle, wantsToAdd } from "./selection.js";
import { swatch } from "./swatches.js";
import { isolate, showAll, toggleHidden } from "./visibility.js";
import { capitalised, counted } from "./words.js";

function titleOf(parts) {
  const roles = new Set(parts.map((part) => groupOf(part).role));
  const [role] = roles.size === 1 ? roles : ["other"];
  if (parts.length > 1) return counted(parts.length, ROLE_NOUNS[role]);
  return role === "centre" ? capitalised(ROLE_NOUNS[role]) : scene.parts.parts[parts[0]].name;
}

function showMaterial(parts) {
  const ofEachLook = [...new Map(parts.map((part) => [scene.parts.parts[part].look, part])).values()];
  const titles = [...new Set(ofEachLook.map(materialTitle))];
  const hint = scene.parts.parts.length > 0 ? "Click a part in the picture" : "";
  const text = titles.length > 2 ? counted(titles.length, "material") : titles.join(" · ");
  setText(byId("selection-material"), text || hint);

  const sample = byId("selection-sample");
  const material = (titles.length === 1 && !recipeOf(parts[0]).base && libraryNameOf(parts[0])) || "";
  sample.style.backgroundColor = titles.length === 1 ? lookOf(parts[0]).color : "";
  if (sample.dataset.material !== material) sample.replaceChildren(material && swatch({ material }));
  sample.dataset.material = material;
}

function showButtons(parts) {
  for (const button of all("[data-selects]")) {
    const members = partsInRole(button.dataset.selects);
    button.hidden = members.length === 0;
    button.ariaPressed = members.every(isSelected);
  }
  byId("select-equal").ariaDisabled = equalsOf(parts).length === parts.length;
  byId("hide").ariaDisabled = byId("isolate").ariaDisabled = byId("deselect").ariaDisabled = parts.length === 0;
  byId("show-all").ariaDisabled = !scene.parts.parts.some((part) => part.is_hidden);
  setText(byId("hide"), parts.length > 0 && !parts.some(isShown) ? "Show" : "Hide");
  placeTabStop(byId("selectors"));
}

function show() {
  const parts = selectedParts();
  setText(byId("selection-title"), parts.length > 0 ? titleOf(parts) : "Nothing selected");
  showMaterial(parts);
  showButtons(parts);
}

export function startSelectionCard() {
  for (const button of all("[data-selects]")) {
    button.onclick = (event) => (wantsToAdd(event) ? toggle : select)(partsInRole(button.dataset.selects));
  }
  byId("select-equal").onclick = () => select(equalsOf(selectedParts()));
  byId("select-several").onclick = ({ target }) => setAdding((target.ariaPressed = target.ariaPressed !== "true"));
  byId("select-several").hidden = !matchMedia("(any-pointer: coarse)").matches;
  byId("deselect").onclick = () => select([]);
  byId("hide").onclick = () => toggleHidden(selectedParts());
  byId("isolate").onclick = () => selectedParts().length > 0 && isolate(selectedParts());
  byId("show-all").onclick = showAll;
  for (const id of ["selectors", "visibility"]) roveIn(byId(id));
  onScene("parts", show);
  onSelection(show);
  show();
}
