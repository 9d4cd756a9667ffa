// The document's tree with the edits that are still on their way. Handles and sliders show it, so they answer at once,
// and each edit builds on the last.

import { edit } from "./changes.js";
import { currentTree, onScene } from "./scene.js";

const events = new EventTarget();
let unanswered = 0;

export let draft = {};

// The listener is called when the draft or the scene's parts change.
export function onDraft(listener) {
  events.addEventListener("change", listener);
  onScene("parts", listener);
}

function publish(tree) {
  draft = tree;
  events.dispatchEvent(new Event("change"));
}

export const valueAt = (key) => key.reduce((table, name) => table?.[name], draft);

function withValue(table, [name, ...rest], value) {
  const copy = typeof name === "number" ? [...(table ?? [])] : { ...table };
  if (rest.length > 0) copy[name] = withValue(copy[name], rest, value);
  else if (value !== null) copy[name] = value;
  else if (Array.isArray(copy)) copy.splice(name, 1);
  else delete copy[name];
  return copy;
}

// The edits that set these keys of a table, one by one, so that its other keys and its comments stay. Null removes one.
export function keyEdits(table, values) {
  const edits = Object.entries(values).map(([name, value]) => ({ key: [...table, name], value }));
  return edits.filter(({ key, value }) => value !== null || valueAt(key) !== undefined);
}

export const withoutNulls = (values) => Object.fromEntries(Object.entries(values).filter(([, each]) => each !== null));

export async function editDraft(edits, step) {
  if (edits.length === 0) return true;
  publish(edits.reduce((tree, { key, value }) => (key ? withValue(tree, key, value) : tree), draft));
  unanswered++;
  const isAccepted = await edit(edits, step);
  const tree = await currentTree();
  if (--unanswered === 0) publish(tree);
  return isAccepted;
}

export function unusedName(stem, names) {
  let name = stem;
  for (let count = 2; names.includes(name); count++) name = `${stem}_${count}`;
  return name;
}

onScene("tree", (tree) => unanswered === 0 && publish(tree));
