// The Cluster tab: starting a server or joining one as a worker, and showing its status.

import { copyTextOf } from "./clipboard.js";
import { all, byId, element, setChildren, setText } from "./dom.js";
import { post } from "./server.js";
import { capitalised, counted, roughly, speed } from "./words.js";

const FIRST_CONTROL = { none: "start-server", server: "copy-join-command", worker: "leave" };

let shownRole = "none";

function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

function moveOnWithEnter(fields) {
  fields.slice(0, -1).forEach((field, index) => {
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (field.reportValidity()) fields[index + 1].focus();
    });
  });
}

export function startCluster() {
  const fields = all("input", byId("join"));
  const [address, port, secret] = fields;
  moveOnWithEnter(fields);
  onSubmit("join", () => {
    post("cluster/join", { address: address.value.trim(), port: Number(port.value), secret: secret.value });
  });
  onSubmit("serve", () => {
    post("cluster/serve", { port: Number(byId("serve-port").value), local: byId("serve-reach").value === "local" });
  });
  for (const id of ["stop-server", "leave"]) byId(id).addEventListener("click", () => post("cluster/leave"));
  byId("copy-join-command").addEventListener("click", () => copyTextOf(byId("join-command")));
}

const workDone = ({ units, paths }) => `${counted(units, "unit")}, ${roughly(paths)} paths`;

function showFacts(id, facts) {
  const rows = Object.entries(facts).map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  setChildren(byId(id), rows.flat());
}

function workerRow(worker) {
  return element(
    "li", {},
    element("strong", {}, worker.name), element("span", { className: worker.activity }, capitalised(worker.activity)),
    element("span", {}, worker.address), element("span", {}, worker.device),
    element("span", {}, workDone(worker)), element("span", {}, speed(worker.paths_a_second)),
  );
}

function showServer({ port, secret, is_rendering, sample, join_command, workers }) {
  const state = is_rendering ? `Rendering sample ${sample}` : "Idle";
  showFacts("server-facts", { State: state, Port: port, Secret: secret });
  setText(byId("join-command"), join_command);
  setText(byId("worker-count"), workers.length > 0 ? counted(workers.length, "worker") : "No workers yet");
  byId("no-workers").hidden = workers.length > 0;
  setChildren(byId("workers"), workers.map(workerRow));
}

function showWorker(worker) {
  const isConnected = worker.activity !== "connecting";
  const contents = ["triangle", "instance", "light"].map((noun) => counted(worker[`${noun}s`], noun));
  showFacts("worker-facts", {
    Server: worker.server,
    Connection: isConnected ? "Connected" : "Connecting…",
    ...(isConnected && {
      "Its state": worker.is_server_rendering ? "Rendering" : "Idle",
      Activity: capitalised(worker.activity),
      Device: worker.device,
      Scene: worker.instances > 0 ? contents.join(", ") : "None yet",
      Speed: speed(worker.paths_a_second),
      Done: workDone(worker),
    }),
  });
}

function showRole(role) {
  const hadFocus = byId("cluster").contains(document.activeElement);
  for (const part of all("[data-role]")) part.hidden = part.dataset.role !== role;
  byId("cluster-tab").classList.toggle("live", role !== "none");
  if (hadFocus) byId(FIRST_CONTROL[role]).focus();
  shownRole = role;
}

export function showCluster({ cluster }) {
  if (cluster.role !== shownRole) showRole(cluster.role);
  if (cluster.role === "server") showServer(cluster);
  if (cluster.role === "worker") showWorker(cluster);
}
