// The panel's tabs, and the buttons that show it and the help.

import { all, byId, takeOnlyDigits } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const tabs = all("[role=tab]");
const events = new EventTarget();
const panelOf = (tab) => tab.getAttribute("aria-controls");

// The id of the tab panel on show, or null while the controls are hidden.
export const currentTab = () => (byId("panel").hidden ? null : byId("panel").dataset.tab);
export const onTab = (listener) => events.addEventListener("change", () => listener(currentTab()));

function showPanel(isShown) {
  byId("panel").hidden = !isShown;
  byId("toggle-panel").ariaExpanded = isShown;
  events.dispatchEvent(new Event("change"));
}

function showTab(id) {
  for (const tab of tabs) {
    const isChosen = panelOf(tab) === id;
    tab.ariaSelected = isChosen;
    tab.tabIndex = isChosen ? 0 : -1;
    byId(panelOf(tab)).hidden = !isChosen;
  }
  byId("panel").dataset.tab = id;
  showPanel(true);
}

function onKeyDown(event) {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const offered = tabs.filter((tab) => !tab.hidden);
  const next = offered.at((offered.indexOf(event.target) + STEPS[event.key]) % offered.length);
  showTab(panelOf(next));
  next.focus();
}

export function startPanel({ version }) {
  for (const tab of tabs) {
    tab.addEventListener("click", () => showTab(panelOf(tab)));
    tab.addEventListener("keydown", onKeyDown);
  }
  all("[data-digits]").forEach(takeOnlyDigits);
  byId("toggle-panel").addEventListener("click", () => showPanel(byId("panel").hidden));
  byId("show-help").addEventListener("click", () => byId("help").showModal());
  byId("version").textContent = `Rutile ${version}`;
}
