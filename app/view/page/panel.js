// The panel's tabs, and the buttons that show it and the help.

import { all, byId, takeOnlyDigits } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const tabs = all("[role=tab]");

function select(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  chosen.focus();
}

function togglePanel() {
  const isShown = !byId("panel").toggleAttribute("hidden");
  byId("toggle-panel").setAttribute("aria-expanded", isShown);
}

export function startPanel({ version }) {
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", ({ key }) => key in STEPS && select(tabs.at((index + STEPS[key]) % tabs.length)));
  });
  all("[data-digits]").forEach(takeOnlyDigits);
  byId("toggle-panel").addEventListener("click", togglePanel);
  byId("show-help").addEventListener("click", () => byId("help").showModal());
  byId("version").textContent = `Rutile ${version}`;
}
