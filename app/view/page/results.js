// The downloads: the rendered pictures, and a stone's tilt plot.

import { byId, setText } from "./dom.js";
import { post } from "./server.js";
import { isAtLongTask, picturesDone } from "./status.js";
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

export const askForResult = (fields) => ask(result, "render", fields);

function showRendering({ activity, progress }) {
  const [row, button] = ["rendering", "render"].map(byId);
  const isRendering = activity === "rendering";
  const hadFocus = row.contains(document.activeElement) || document.activeElement === button;
  if (row.hidden === isRendering) {
    [row.hidden, button.hidden] = [!isRendering, isRendering];
    if (hadFocus) (isRendering ? byId("cancel-render") : button).focus();
  }
  const percent = Math.floor(100 * progress.fraction);
  byId("render-progress").value = progress.fraction;
  setText(byId("render-count"), progress.count > 1 ? picturesDone(progress) : `${percent}% rendered`);
}

export function startResults() {
  byId("plot-tilt").addEventListener("click", () => ask(tilt, "tilt"));
  for (const id of ["cancel", "cancel-render"]) byId(id).addEventListener("click", () => post("cancel"));
  byId("tilt-plot").addEventListener("load", () => byId("tilt").showModal());
}

export function showResults(state) {
  showRendering(state);
  byId("plot-tilt").disabled = isAtLongTask(state);
  byId("size").placeholder = state.picture ? `${state.picture.full_width}x${state.picture.full_height}` : "Automatic";

  byId("result").hidden = !state.result;
  setText(byId("download"), state.result?.name ?? "");
  setText(byId("result-size"), bytes(state.result?.bytes ?? 0));
  if (hasArrived(result, state.result?.serial ?? 0)) byId("download").click();
  if (hasArrived(tilt, state.tilt)) byId("tilt-plot").src = `tilt.svg?serial=${state.tilt}`;
}
