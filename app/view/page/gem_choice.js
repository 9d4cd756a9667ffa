// The Stone tab's list of gems. It dresses the selected stones, or else sets the gem of every stone.

import { edit } from "./changes.js";
import { byId } from "./dom.js";
import { choicesNamed, onChoice, showChoice } from "./fields.js";
import { lookOf } from "./recipes.js";
import { kindOf, mainStones, shownParts } from "./roles.js";
import { isCurrent, onScene, scene } from "./scene.js";
import { onSelection, selectedParts } from "./selection.js";

const stonesAmong = (parts) => parts.filter((part) => kindOf(part) === "gem");
const hasRule = (part) => Boolean(scene.parts.parts[part].rule);

function choose(gem) {
  const selected = stonesAmong(selectedParts());
  if (gem && selected.length > 0) return edit([{ dress: selected, material: gem }]);
  const dressed = stonesAmong(shownParts()).filter(hasRule); // a rule would win over the option
  edit([...(dressed.length > 0 ? [{ dress: dressed, material: null }] : []), { key: ["render", "gem"], value: gem }]);
}

function show() {
  if (!isCurrent()) return;
  const [stone] = [...stonesAmong(selectedParts()), ...mainStones()];
  showChoice(byId("gem"), (stone !== undefined && hasRule(stone) ? lookOf(stone).gem : scene.state.options.gem) ?? "");
}

export function startGemChoice({ gems }) {
  byId("gem").append(...choicesNamed(gems.join("|")));
  onChoice("gem", choose);
  onScene("current", show);
  onSelection(show);
}
