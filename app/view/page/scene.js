// The page's copy of what the server holds: its state, the document's tree, and the scene's parts.

import { everyChangeSent } from "./changes.js";
import { get } from "./server.js";

const NO_PARTS = { serial: 0, groups: [], parts: [], looks: [], objects: [] };

export const scene = { state: null, tree: {}, parts: NO_PARTS };

const events = new EventTarget();

// `name` is a key of `scene`. The listener gets its new value.
export function onScene(name, listener) {
  events.addEventListener(name, () => listener(scene[name]));
}

export const nextState = () => new Promise((resolve) => events.addEventListener("state", resolve, { once: true }));

function publish(name, value) {
  scene[name] = value;
  events.dispatchEvent(new Event(name));
}

// Returns a function that takes the latest serial, and calls `load` if that is new. Loads never overlap.
export function followSerial(load) {
  let [loaded, latest, isLoading] = [0, 0, false];
  return async (serial) => {
    latest = serial;
    if (isLoading) return;
    isLoading = true;
    try {
      while (loaded !== latest) await load((loaded = latest));
    } finally {
      isLoading = false;
    }
  };
}

const followTree = followSerial(async (serial) => publish("tree", serial ? (await get("document")).tree : {}));
const followParts = followSerial(async (serial) => publish("parts", serial ? await get("parts") : NO_PARTS));

// The tree after every change made so far. An edit that appends to a list needs it, since `scene.tree` may lag.
export async function currentTree() {
  await everyChangeSent();
  return (await get("document")).tree;
}

export function setState(state) {
  publish("state", state);
  followTree(state.document ?? 0);
  followParts((state.document && state.scene?.serial) ?? 0);
}
