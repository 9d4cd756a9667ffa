// Toasts: brief notifications of errors and server events.
import { byId, element } from "./dom.js";

const MAX_TOASTS = 4;
const LIFE_MS = { info: 4000, error: 10000 };

let lastEvent = null;

export function toast(text, kind = "info") {
  const toasts = byId("toasts");
  const made = element("p", { className: kind === "error" ? "problem" : "", onclick: () => made.remove() }, text);
  toasts.append(made);
  if (toasts.children.length > MAX_TOASTS) toasts.firstChild.remove();
  setTimeout(() => made.remove(), LIFE_MS[kind]);
}

export const toastError = (error) => toast(error.message, "error");

// Events from before the page was opened are skipped.
export function showEvents({ events }) {
  const news = events.filter(({ serial }) => lastEvent !== null && serial > lastEvent);
  for (const { text, kind } of news) toast(text, kind);
  lastEvent = Math.max(0, ...events.map(({ serial }) => serial));
}
