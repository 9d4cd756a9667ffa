// The page's copy of what the server holds: its state, the document's tree, and the scene's parts.

import { changes, includesEveryChange } from "./changes.js";
import { get } from "./server.js";

const NO_PARTS = { groups: [], parts: [], looks: [], objects: [] };

export const scene = { state: null, tree: {}, parts: NO_PARTS };

const events = new EventTarget();
let treeSerial = 0;
let partsSerial = 0;
let wasCurrent = false;

// `name` is a key of `scene`, whose new value the listener gets; or "current", for when `isCurrent` becomes true.
export function onScene(name, listener) {
  events.addEventListener(name, () => listener(scene[name]));
}

export const nextState = () => new Promise((resolve) => events.addEventListener("state", resolve, { once: true }));

// A .cfg or .json scene takes only keys of [render], and rules that name a material.
export const isLegacy = () => /\.(cfg|json)$/i.test(scene.tree.base ?? "");

const isStateCurrent = () => scene.state && includesEveryChange(scene.state);
const isTreeCurrent = () => isStateCurrent() && treeSerial === scene.state.document;

// Whether the state, the tree, the parts and the picture's camera include every change made so far.
export function isCurrent() {
  if (!isTreeCurrent()) return false;
  const { activity, picture, scene: loaded } = scene.state;
  const isLoaded = !["loading", "tracing"].includes(activity) || (picture && includesEveryChange(picture));
  return isLoaded && (!loaded || (loaded.is_surveyed && partsSerial === loaded.serial));
}

function announce(name) {
  events.dispatchEvent(new Event(name));
  const hasCaughtUp = !wasCurrent && isCurrent();
  wasCurrent = isCurrent();
  if (hasCaughtUp) events.dispatchEvent(new Event("current"));
  events.dispatchEvent(new Event("news"));
}

function publish(name, value) {
  scene[name] = value;
  announce(name);
}

async function until(isSo) {
  while (!isSo()) await new Promise((resolve) => events.addEventListener("news", resolve, { once: true }));
  return scene;
}

// These wait for every change made so far. An edit that appends to a list needs that, since `scene.tree` may lag.
export const currentState = async () => (await until(isStateCurrent)).state;
export const currentTree = async () => (await until(isTreeCurrent)).tree;
export const currentScene = () => until(isCurrent);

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

const followTree = followSerial(async (serial) => {
  const { tree } = serial ? await get("document") : { tree: {} };
  treeSerial = serial;
  publish("tree", tree);
});

const followParts = followSerial(async (serial) => {
  const parts = serial ? await get("parts") : NO_PARTS;
  partsSerial = serial;
  publish("parts", parts);
});

export function setState(state) {
  publish("state", state);
  followTree(state.document);
  followParts(state.scene?.serial ?? 0);
}

changes.addEventListener("settled", () => {
  wasCurrent = false;
  announce("settled");
});
