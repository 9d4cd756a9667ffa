// A grid of swatches to choose from: a listbox whose options are buttons, each with a material as its value.

import { element } from "./dom.js";
import { placeTabStop, roveIn } from "./roving.js";
import { swatch } from "./swatches.js";
import { spoken } from "./words.js";

export function tile(material, name = spoken(material), about = "", query = { material }) {
  const properties = { type: "button", className: "tile", role: "option", value: material, title: about };
  return element("button", properties, swatch(query), element("span", { className: "tile-name" }, name));
}

export function startTiles(grid, choose) {
  roveIn(grid);
  grid.addEventListener("click", ({ target }) => {
    const chosen = target.closest(".tile");
    if (chosen) choose(chosen.value);
  });
}

export function markTiles(grid, materials) {
  for (const each of grid.children) each.ariaSelected = materials.includes(each.value);
  placeTabStop(grid);
}
