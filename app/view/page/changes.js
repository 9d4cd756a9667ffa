// One change is in flight at a time. Those made meanwhile are merged, so a drag never queues up.

import { post } from "./server.js";
import { toastError } from "./toasts.js";

let waiting = null;
let isSending = false;
let lastRevision = 0;

// Fires "settled" when the server has answered every change, whether it took them or not.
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
