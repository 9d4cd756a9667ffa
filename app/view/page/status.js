// The status bars above and below the picture, and the scene's errors and warnings.

import { byId, element, setChildren, setText } from "./dom.js";
import { counted, duration, speed } from "./words.js";

const ACTIVITIES = {
  empty: "No scene",
  loading: "Loading",
  tracing: "Tracing",
  done: "Finished",
  rendering: "Rendering at full size",
  gauging: "Measuring the stone",
};

export const isAtLongTask = ({ activity }) => activity === "rendering" || activity === "gauging";

export const picturesDone = ({ done, count }) => `Picture ${Math.min(done + 1, count)} of ${count}`;

function samplesText({ activity, picture, progress }) {
  if (activity === "rendering" && progress.count > 1) return picturesDone(progress);
  if (!picture || picture.is_quick) return "";
  if (activity === "tracing") return `${Math.round(picture.samples)} of ${counted(picture.most_samples, "sample")}`;
  return activity === "done" ? counted(Math.round(picture.samples), "sample") : "";
}

function showProgress(state) {
  const { fraction, seconds_left, paths_a_second, device } = state.progress;
  const isBusy = state.activity === "tracing" || isAtLongTask(state);
  byId("progress").value = isBusy ? fraction : 0;
  byId("cancel").hidden = !isAtLongTask(state);
  setText(byId("activity"), ACTIVITIES[state.activity]);
  setText(byId("sample-count"), samplesText(state));
  setText(byId("time-left"), isBusy && seconds_left > 0 ? `${duration(seconds_left)} left` : "");
  setText(byId("speed"), paths_a_second > 0 ? speed(paths_a_second) : "");
  setText(byId("device-in-use"), device ?? "");
}

function showProblems({ error, warnings }) {
  byId("error").hidden = !error;
  setText(byId("error"), error ?? "");
  byId("warnings").hidden = warnings.length === 0;
  setText(byId("warning-count"), counted(warnings.length, "warning"));
  setChildren(byId("warning-list"), warnings.map((warning) => element("li", {}, warning)));
}

export function showStatus(state) {
  const name = state.file?.split("/").pop();
  setText(document.querySelector("title"), name ? `${name} – Rutile` : "Rutile");
  setText(byId("file"), name ?? "Rutile");
  setText(byId("triangles"), state.scene?.triangles ? counted(state.scene.triangles, "triangle") : "");
  showProgress(state);
  showProblems(state);
}
