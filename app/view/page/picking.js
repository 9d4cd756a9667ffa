// Picking: finds what lies under a place of the picture. A place's x and y run from 0 to 1, from the top left.

import { byId, setText } from "./dom.js";
import { currentTab, onTab } from "./panel.js";
import { nextState, scene } from "./scene.js";
import { post } from "./server.js";
import { toast } from "./toasts.js";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CROSSHAIR_STEP = { usual: 0.02, fine: 0.004 };

let question = null; // while a point is asked for: {resolve, place, asker, tab}

export const isInPicture = ({ x, y }) => x >= 0 && x < 1 && y >= 0 && y < 1 && !byId("frame").hidden;

export function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = byId("frame").getBoundingClientRect();
  return { x: (clientX - left) / width, y: (clientY - top) / height };
}

// Resolves to a {part, object, material, point, normal, depth, place} for each place, or null where nothing is.
export async function hitsAt(places) {
  for (let inside; (inside = places.filter(isInPicture)).length > 0; ) {
    const asked = scene.state;
    const { hits } = await post("pick", { places: inside });
    const found = new Map(inside.map((place, i) => [place, hits[i].point && { ...hits[i], place }]));
    if (!hits.some((hit) => hit.is_pending)) return places.map((place) => found.get(place) ?? null);
    if (scene.state === asked) await nextState();
  }
  return places.map(() => null);
}

export const hitAt = async (place) => (await hitsAt([place]))[0];

function moveCrosshair({ x, y }) {
  const inside = (share) => Math.min(Math.max(share, 0), 0.999);
  question.place = { x: inside(x), y: inside(y) };
  Object.assign(byId("crosshair").style, { left: `${100 * question.place.x}%`, top: `${100 * question.place.y}%` });
}

function finishQuestion(hit) {
  if (!question) return;
  const { resolve, asker } = question;
  question = null;
  byId("prompt").hidden = byId("crosshair").hidden = true;
  document.body.classList.remove("pointing");
  asker.focus();
  resolve(hit);
}

export const stopAsking = () => finishQuestion(null);

// Lets the user click, tap, or move a crosshair by the arrows and press Enter. Resolves to the hit, or to null if the
// user gives up.
export function askForPoint(prompt) {
  stopAsking();
  const { promise, resolve } = Promise.withResolvers();
  question = { resolve, asker: document.activeElement, tab: currentTab() };
  moveCrosshair({ x: 0.5, y: 0.5 });
  setText(byId("prompt-text"), prompt);
  byId("prompt").hidden = false;
  document.body.classList.add("pointing");
  byId("stage").focus();
  byId("crosshair").hidden = !byId("stage").matches(":focus-visible");
  return promise;
}

export const isAskingForPoint = () => question !== null;

export async function answerAt(place) {
  const asked = question;
  const hit = await hitAt(place);
  if (question !== asked) return;
  if (hit) finishQuestion(hit);
  else toast("Nothing is there. Choose a point on the model.");
}

function onKeyDown(event) {
  const isForCrosshair = event.target === byId("stage") && (event.key in ARROWS || event.key === "Enter");
  if (!question || !(isForCrosshair || event.key === "Escape")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.key === "Escape") return stopAsking();
  if (event.key === "Enter") return answerAt(question.place);
  const [right, down] = ARROWS[event.key].map((way) => way * CROSSHAIR_STEP[event.shiftKey ? "fine" : "usual"]);
  moveCrosshair({ x: question.place.x + right, y: question.place.y + down });
  byId("crosshair").hidden = false;
}

export function startPicking() {
  addEventListener("keydown", onKeyDown, { capture: true });
  byId("cancel-prompt").addEventListener("click", stopAsking);
  onTab((tab) => tab && tab !== question?.tab && stopAsking());
}
