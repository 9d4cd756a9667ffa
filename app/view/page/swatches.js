// Rendered swatches. Each is fetched once it scrolls into view, and asked for again until the server has made it.

import { element } from "./dom.js";
import { onScene } from "./scene.js";
import { getBlobIfReady } from "./server.js";

const addresses = new Map(); // by route, the object URLs of the swatches that have arrived
const wanted = new Set(); // the empty images that are in view
let readyCount = 0;
let [isFetching, isOutdated] = [false, false];

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) wanted[isIntersecting ? "add" : "delete"](target);
  fillWanted();
});

async function fill(image) {
  const { route } = image.dataset;
  const blob = !addresses.has(route) && (await getBlobIfReady(route));
  if (blob) addresses.set(route, URL.createObjectURL(blob));
  if (!addresses.has(route)) return;
  image.src = addresses.get(route);
  wanted.delete(image);
  observer.unobserve(image);
}

// One request at a time, which leaves the browser's few connections to the picture and the edits.
async function fillWanted() {
  isOutdated = true;
  if (isFetching) return;
  isFetching = true;
  while (isOutdated) {
    isOutdated = false;
    // The server makes the last one asked for first.
    for (const image of [...wanted].reverse()) await fill(image).catch(() => wanted.delete(image));
  }
  isFetching = false;
}

// `query` is {material: NAME} or {env: NAME}.
export function swatch(query) {
  const image = element("img", { className: "swatch", alt: "", draggable: false });
  const route = (image.dataset.route = `swatch.png?${new URLSearchParams(query)}`);
  if (addresses.has(route)) image.src = addresses.get(route);
  else observer.observe(image);
  return image;
}

onScene("state", ({ swatches }) => {
  if (swatches !== readyCount) fillWanted();
  readyCount = swatches;
});
