// Draws an outline around the selected parts, and tints those that the pointer offers to act on.

import { byId } from "./dom.js";
import { currentTab, onTab } from "./panel.js";
import { scene } from "./scene.js";
import { onSelection, selectedParts } from "./selection.js";
import { onSurfaces, wantSurfaces } from "./surfaces.js";

const BLUE = "#1673ff"; // unlike any metal
const STROKES = [["#fff", 2.6], [BLUE, 1.7]]; // each a colour, and how many CSS pixels it reaches from the part
const DIRECTIONS = 8;
const TABS_OF_PARTS = ["parts", "materials", "place", "stone"];
const TINT_OPACITY = 0.35;

const canvas = byId("outlines");
let map = null;
let highlighted = [];
let isOutlined = true; // false from turning to a tab in which the picture is judged, until the next selection
let frameRequest = 0;

function silhouette(parts) {
  const isIn = new Uint8Array(scene.parts.parts.length + 1);
  for (const part of parts) isIn[part + 1] = 1;
  const pixels = map.parts.map((part) => (isIn[part + 1] ? -1 : 0));
  const made = new OffscreenCanvas(map.width, map.height);
  made.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), map.width), 0, 0);
  return made;
}

function painted(shape, color) {
  const context = shape.getContext("2d");
  Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: color });
  context.fillRect(0, 0, shape.width, shape.height);
  return shape;
}

// Stamps the shape all around its place, and then erases the shape itself.
function drawOutline(context, shape) {
  const stamp = (x, y) => context.drawImage(shape, x, y, canvas.width, canvas.height);
  for (const [color, reach] of STROKES) {
    painted(shape, color);
    for (let i = 0; i < DIRECTIONS; i++) {
      const angle = (2 * Math.PI * i) / DIRECTIONS;
      stamp(...[Math.cos(angle), Math.sin(angle)].map((share) => share * reach * devicePixelRatio));
    }
  }
  context.globalCompositeOperation = "destination-out";
  stamp(0, 0);
  context.globalCompositeOperation = "source-over";
}

function draw() {
  const selected = isOutlined ? selectedParts() : [];
  canvas.hidden = !map || selected.length + highlighted.length === 0;
  if (canvas.hidden) return;
  [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((side) => side * devicePixelRatio);
  const context = canvas.getContext("2d");
  if (selected.length > 0) drawOutline(context, silhouette(selected));
  if (highlighted.length === 0) return;
  context.globalAlpha = TINT_OPACITY;
  context.drawImage(painted(silhouette(highlighted), BLUE), 0, 0, canvas.width, canvas.height);
}

function drawSoon() {
  cancelAnimationFrame(frameRequest);
  frameRequest = requestAnimationFrame(draw);
}

export function highlight(parts = []) {
  if (parts.length === highlighted.length && parts[0] === highlighted[0]) return;
  highlighted = parts;
  drawSoon();
}

export function startOutlines() {
  onSurfaces((latest) => {
    map = latest;
    drawSoon();
  });
  const setOutlined = (isOn) => {
    isOutlined = isOn;
    wantSurfaces("outlines", currentTab() === "parts" || (isOn && selectedParts().length > 0));
    drawSoon();
  };
  onSelection(() => setOutlined(true));
  onTab((tab) => setOutlined(TABS_OF_PARTS.includes(tab)));
}
