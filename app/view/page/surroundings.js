// The controls for the sky and the background.

import { gestureStep, includesEveryChange, setOptions } from "./changes.js";
import { byId } from "./dom.js";
import { onFiles, openFiles } from "./drops.js";
import { choicesNamed, onChoice, showChoice } from "./fields.js";
import { markTiles, startTiles, tile } from "./tiles.js";

export function startSurroundings({ lighting_models, studios, outdoor_skies }) {
  const color = byId("background-color");
  byId("studios").append(...studios.map((env) => tile(env, undefined, undefined, { env })));
  byId("env").append(...choicesNamed([...studios, ...outdoor_skies, "none"].join("|")));
  startTiles(byId("studios"), (env) => setOptions({ env }));
  onFiles("choose-sky", openFiles);
  onChoice("env", (env) => setOptions({ env }));
  byId("lighting").append(...choicesNamed(lighting_models.join("|")));
  onChoice("lighting", (env) => setOptions({ env }));
  onChoice("background", (kind) => setOptions({ background: kind === "color" ? color.value : kind }));
  color.addEventListener("input", () => setOptions({ background: color.value }, gestureStep("background")));
}

export function showSurroundings(state) {
  if (!includesEveryChange(state)) return;
  const { env = "", background = "" } = state.options;
  const model = [...byId("lighting").options].find(({ value }) => value && value === env && !state.sky_file);
  const sky = state.sky_file ?? env;
  showChoice(byId("env"), sky, model?.text ?? sky.split("/").pop());
  markTiles(byId("studios"), [sky]);
  showChoice(byId("lighting"), model?.value ?? "");

  const isColor = background.startsWith("#");
  showChoice(byId("background"), isColor ? "color" : background);
  byId("background-color").hidden = !isColor;
  if (isColor) byId("background-color").value = background;
}
