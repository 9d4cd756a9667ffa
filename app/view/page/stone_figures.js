// The stone's metrics, each with its change from the original. The last ones stay, faded, until new ones are measured.

import { all, byId, setText } from "./dom.js";

let subject = "";

const percent = (share, metric) => (100 * share).toFixed(metric === "scintillation" ? 2 : 1);

// A change within two standard errors is not coloured.
function showChange(row, now, original) {
  const { metric, better } = row.dataset;
  const change = original ? now[metric] - original[metric] : 0;
  const error = original ? Math.hypot(now.standard_errors[metric], original.standard_errors[metric]) : 0;
  const cell = row.querySelector(".change");
  const size = percent(Math.abs(change), metric);
  setText(cell, Number(size) === 0 ? "" : `${change > 0 ? "+" : "−"}${size}`);
  cell.dataset.verdict = Math.abs(change) <= 2 * error ? "" : change > 0 === (better === "more") ? "better" : "worse";
}

function showRow(row, now, original) {
  const { metric, full } = row.dataset;
  const bar = row.querySelector(".bar");
  bar.style.setProperty("--now", Math.min(now[metric] / full, 1));
  bar.style.setProperty("--original", Math.min((original ?? now)[metric] / full, 1));
  setText(row.querySelector(".value"), `${percent(now[metric], metric)}%`);
  showChange(row, now, original);
}

function clear() {
  for (const cell of all("#figures :is(.value, .change)")) setText(cell, "");
  for (const bar of all("#figures .bar")) bar.removeAttribute("style");
}

export function showFigures({ object, title, now: { figures: now }, original: { figures: original } }) {
  if (subject !== `${object} ${title}`) clear();
  subject = `${object} ${title}`;
  byId("figures").ariaBusy = !now;
  setText(byId("figures-status"), now?.error ?? (now && original ? "" : "Measuring…"));
  if (!now || now.error) return;
  for (const row of all("#figures [data-metric]")) showRow(row, now, original?.error ? null : original);
}
