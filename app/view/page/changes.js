// Sends changes to the server in order, one request at a time. The changes of one gesture that wait meanwhile are
// merged, so a drag never builds a queue.

import { outlivesPage, post } from "./server.js";
import { toastError } from "./toasts.js";
import { enterTypedText } from "./typing.js";

const PAGE_ID = Math.random().toString(36).slice(2);

const waiting = [];
let isSending = false;
let lastRevision = 0;
let stepCount = 0;
let gesture = "";

// Fires "settled" when the server has answered every change, accepted or not.
export const changes = new EventTarget();

export const includesEveryChange = ({ revision }) => !isSending && revision >= lastRevision;

// Consecutive changes with the same step are undone as one.
const newStep = () => `${PAGE_ID}-${++stepCount}`;

// The step of all changes to `name` until the pointer is pressed again or the focus moves: one movement of a slider.
export const gestureStep = (name) => `${gesture}-${name}`;

// These resolve to the reply, or to nothing if the server refused the change. A refusal is shown as a toast.
export const change = (fields) => send("change", fields);
export const setOptions = (options, step) => change({ options, step });
export const edit = (edits, step) => send("edit", { edits, step });
export const undo = () => send("undo", {});
export const redo = () => send("redo", {});

// For a change that has a route of its own.
export const request = send;

// For a change that was sent by another way. The state is out of date until it has this revision.
export function expectRevision(revision) {
  lastRevision = Math.max(lastRevision, revision);
}

export async function everyChangeSent() {
  if (isSending) await new Promise((resolve) => changes.addEventListener("settled", resolve, { once: true }));
}

const targetsOf = (edits) => JSON.stringify(edits.map(({ key, dress }) => key ?? dress));

// One request that has the effect of both, or null.
function merged(route, earlier, later) {
  if (route === "change" && !earlier.options && !later.options) return { ...earlier, ...later };
  if (!later.step || later.step !== earlier.step) return null;
  if (route === "change") return { ...earlier, ...later, options: { ...earlier.options, ...later.options } };
  return targetsOf(earlier.edits) === targetsOf(later.edits) ? later : null;
}

function send(route, fields) {
  const last = waiting.at(-1);
  const both = last?.route === route && merged(route, last.fields, fields);
  if (both) last.fields = both;
  else waiting.push({ route, fields, ...Promise.withResolvers() });
  const { promise } = waiting.at(-1);
  if (!isSending) sendWaiting();
  return promise;
}

async function sendWaiting() {
  isSending = true;
  while (waiting.length > 0) {
    const { route, fields, resolve } = waiting.shift();
    const reply = await post(route, fields).catch(toastError);
    lastRevision = reply?.revision ?? lastRevision;
    resolve(reply);
  }
  isSending = false;
  changes.dispatchEvent(new Event("settled"));
}

// The page cannot wait for answers as it goes, so all that waits is sent as one request, which keeps its order.
function sendTheRest() {
  enterTypedText();
  const rest = waiting.splice(0).map(({ route, fields }) => ({ route, fields }));
  if (rest.length > 0) post("several", { requests: rest });
}

export function startChanges() {
  addEventListener("pagehide", sendTheRest);
  addEventListener("beforeunload", (event) => outlivesPage(JSON.stringify(waiting)) || event.preventDefault());
  gesture = newStep();
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, () => (gesture = newStep()), { capture: true });
}
