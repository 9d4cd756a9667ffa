// Draws the latest picture on the canvas, and tells the server the size of the viewport.
import { change } from "./changes.js";
import { byId } from "./dom.js";

const MAX_PIXELS = 4096;

const canvas = byId("picture");

function reportSize([{ contentRect }]) {
  const pixels = (length) => Math.min(Math.max(Math.round(length * devicePixelRatio), 1), MAX_PIXELS);
  change({ width: pixels(contentRect.width), height: pixels(contentRect.height) });
}

export function startPicture() {
  new ResizeObserver(reportSize).observe(byId("stage"));
}

export function showPicture({ picture, activity }, bitmap) {
  const frame = byId("frame");
  frame.hidden = !picture;
  byId("welcome").hidden = Boolean(picture) || activity !== "empty";
  if (!bitmap) return;

  frame.style.setProperty("--width", picture.full_width);
  frame.style.setProperty("--height", picture.full_height);
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  bitmap.close();
}
