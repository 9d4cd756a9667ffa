// The page's entry point. The server holds the state: each module sends it changes, and shows the state that comes
// back.

import { showCamera, startCamera } from "./camera.js";
import { changes, startChanges } from "./changes.js";
import { showCluster, startCluster } from "./cluster.js";
import { showControls, startControls } from "./controls.js";
import { startDecals } from "./decal_panel.js";
import { byId } from "./dom.js";
import { startDrops } from "./drops.js";
import { startGemChoice } from "./gem_choice.js";
import { startGestures } from "./gestures.js";
import { showHistory, startHistory } from "./history.js";
import { startLamps } from "./lamp_panel.js";
import { startLibrary } from "./library.js";
import { startMaterials } from "./materials.js";
import { startOutlines } from "./outlines.js";
import { startPanel } from "./panel.js";
import { startParts } from "./parts.js";
import { startPicking } from "./picking.js";
import { showPicture, startPicture } from "./picture.js";
import { startPlace } from "./place_panel.js";
import { showResults, startResults } from "./results.js";
import { showSaving, startSaving } from "./saving.js";
import { scene, setState } from "./scene.js";
import { startSelectionCard } from "./selection_card.js";
import { get, RequestError, updates } from "./server.js";
import { startShots } from "./shots.js";
import { startSkyHandle } from "./sky_handle.js";
import { showStatus } from "./status.js";
import { showStone, startStone } from "./stone.js";
import { showSurroundings, startSurroundings } from "./surroundings.js";
import { showEvents, toastError } from "./toasts.js";
import { startTyping } from "./typing.js";

// Each is called once, with the server's `about`.
const STARTS = [
  startLibrary,
  startTyping,
  startChanges,
  startPanel,
  startCamera,
  startGestures,
  startPicking,
  startControls,
  startSurroundings,
  startSelectionCard,
  startOutlines,
  startParts,
  startMaterials,
  startGemChoice,
  startPlace,
  startDecals,
  startSkyHandle,
  startLamps,
  startStone,
  startShots,
  startHistory,
  startSaving,
  startDrops,
  startResults,
  startCluster,
];

// Each is called with every new state, and again when the server has answered every change.
const SHOWS = [
  showStatus,
  showCamera,
  showControls,
  showSurroundings,
  showStone,
  showHistory,
  showSaving,
  showResults,
  showCluster,
  showEvents,
];

function show(bitmap) {
  showPicture(scene.state, bitmap);
  for (const part of SHOWS) part(scene.state);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof RequestError)) return;
  event.preventDefault();
  toastError(event.reason);
});

startPicture();
const about = await get("about");
for (const start of STARTS) start(about);
changes.addEventListener("settled", () => scene.state && show(null));

for await (const update of updates()) {
  byId("offline").hidden = Boolean(update);
  if (!update) continue;
  setState(update.state);
  show(update.bitmap);
}
