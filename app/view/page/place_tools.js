// Which handles the Place tab shows: "move", "turn", "scale", or none, as while an engraving is edited.

import { all } from "./dom.js";

const choices = all("#tools input");
const events = new EventTarget();

export let tool = "move";

export const onTool = (listener) => events.addEventListener("change", () => listener(tool));

export function chooseTool(name) {
  tool = name;
  for (const choice of choices) choice.checked = choice.value === name;
  events.dispatchEvent(new Event("change"));
}

export function startTools() {
  for (const choice of choices) choice.addEventListener("change", () => chooseTool(choice.value));
}
