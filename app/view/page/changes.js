// Sends option changes to the server. One request is in flight at a time, and changes made meanwhile are merged, so a
// drag never builds a queue.

import { post } from "./server.js";
import { toastError } from "./toasts.js";

let waiting = null;
let isSending = false;
let lastRevision = 0;

// Fires "settled" when the server has answered every change, accepted or not.
export const changes = new EventTarget();

export const includesEveryChange = ({ revision }) => !isSending && revision >= lastRevision;
export const setOptions = (options) => change({ options });

export function change(fields) {
  waiting = { ...waiting, ...fields, options: { ...waiting?.options, ...fields.options } };
  if (!isSending) sendWaiting();
}

async function sendWaiting() {
  isSending = true;
  while (waiting) {
    const fields = waiting;
    waiting = null;
    await post("change", fields).then(({ revision }) => (lastRevision = revision), toastError);
  }
  isSending = false;
  changes.dispatchEvent(new Event("settled"));
}
