// The controls for the sky and the background.

import { gestureStep, includesEveryChange, setOptions } from "./changes.js";
import { byId } from "./dom.js";
import { onChoice, showChoice } from "./fields.js";

export function startSurroundings() {
  const color = byId("background-color");
  onChoice("env", (env) => setOptions({ env }));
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
  showChoice(byId("lighting"), model?.value ?? "");

  const isColor = background.startsWith("#");
  showChoice(byId("background"), isColor ? "color" : background);
  byId("background-color").hidden = !isColor;
  if (isColor) byId("background-color").value = background;
}
