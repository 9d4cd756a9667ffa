// The map of which part each pixel shows. The server makes it only while something here has a use for it.

import { change, includesEveryChange } from "./changes.js";
import { followSerial, onScene } from "./scene.js";
import { getBlobIfReady } from "./server.js";

const events = new EventTarget();
const users = new Set();
let map = null;

// The listener gets {width, height, parts}, with -1 for no part; or null while the map is out of date.
export const onSurfaces = (listener) => events.addEventListener("change", () => listener(map));

export function wantSurfaces(user, isWanted) {
  const wasWanted = users.size > 0;
  users[isWanted ? "add" : "delete"](user);
  if (wasWanted !== users.size > 0) change({ wants_surfaces: !wasWanted });
}

export function partAt({ x, y }) {
  return map?.parts[Math.floor(y * map.height) * map.width + Math.floor(x * map.width)] ?? -1;
}

async function decoded(blob) {
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const pixels = new Int32Array(context.getImageData(0, 0, width, height).data.buffer);
  return { width, height, parts: pixels.map((abgr) => (abgr & 0xffffff) - 1) };
}

const follow = followSerial(async (serial) => {
  const blob = serial && (await getBlobIfReady("surfaces.png"));
  map = blob ? await decoded(blob) : null;
  events.dispatchEvent(new Event("change"));
});

onScene("state", (state) => {
  follow(state.surfaces);
  const isTurnedOffElsewhere = users.size > 0 && !state.wants_surfaces && includesEveryChange(state); // by another tab
  if (isTurnedOffElsewhere) change({ wants_surfaces: true });
});
