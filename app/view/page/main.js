// The page's entry point. The server holds the state: each module sends it changes, and shows the state that comes
// back.

import { showCamera, startCamera } from "./camera.js";
import { changes } from "./changes.js";
import { showCluster, startCluster } from "./cluster.js";
import { showControls, startControls } from "./controls.js";
import { byId } from "./dom.js";
import { startDrops } from "./drops.js";
import { startGestures } from "./gestures.js";
import { startPanel } from "./panel.js";
import { showPicture, startPicture } from "./picture.js";
import { showResults, startResults } from "./results.js";
import { get, RequestError, updates } from "./server.js";
import { showStatus } from "./status.js";
import { showEvents, toastError } from "./toasts.js";

let state = null;

function show(bitmap) {
  showPicture(state, bitmap);
  for (const part of [showStatus, showCamera, showControls, showResults, showCluster, showEvents]) part(state);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof RequestError)) return;
  event.preventDefault();
  toastError(event.reason);
});

startPicture();
const about = await get("about");
for (const start of [startPanel, startCamera, startGestures, startControls, startDrops, startResults, startCluster]) {
  start(about);
}
changes.addEventListener("settled", () => state && show(null));

for await (const update of updates()) {
  byId("offline").hidden = Boolean(update);
  if (!update) continue;
  state = update.state;
  show(update.bitmap);
}
