// The downloads: the full-size picture, the command or scene file that reproduces it, and a stone's tilt plot.

import { copyTextOf } from "./clipboard.js";
import { byId, setText } from "./dom.js";
import { post } from "./server.js";
import { isAtLongTask } from "./status.js";
import { bytes } from "./words.js";

// The last serial number seen, and whether this tab asked for the next. Results for other tabs are not opened.
const result = { serial: 0, isAwaited: false };
const tilt = { serial: 0, isAwaited: false };

function ask(product, route, fields) {
  product.isAwaited = true;
  return post(route, fields);
}

function hasArrived(product, serial) {
  const isOurs = product.isAwaited && serial > 0 && serial !== product.serial;
  product.serial = serial;
  if (isOurs) product.isAwaited = false;
  return isOurs;
}

export function startResults() {
  byId("render").addEventListener("click", () => ask(result, "render", { format: byId("format").value }));
  byId("plot-tilt").addEventListener("click", () => ask(tilt, "tilt"));
  byId("cancel").addEventListener("click", () => post("cancel"));
  byId("copy-command").addEventListener("click", () => copyTextOf(byId("command")));
  byId("tilt-plot").addEventListener("load", () => byId("tilt").showModal());
}

export function showResults(state) {
  byId("render").disabled = byId("plot-tilt").disabled = isAtLongTask(state);
  byId("size").placeholder = state.picture ? `${state.picture.full_width}x${state.picture.full_height}` : "Automatic";

  byId("recipe").hidden = !state.command;
  byId("dropped-note").hidden = !state.is_dropped && !state.sky_file;
  setText(byId("command"), state.command ?? "");

  byId("result").hidden = !state.result;
  setText(byId("download"), state.result?.name ?? "");
  setText(byId("result-size"), bytes(state.result?.bytes ?? 0));
  if (hasArrived(result, state.result?.serial ?? 0)) byId("download").click();
  if (hasArrived(tilt, state.tilt)) byId("tilt-plot").src = `tilt.svg?serial=${state.tilt}`;
}
