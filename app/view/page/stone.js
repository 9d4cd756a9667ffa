// The Stone tab: which stone it is about, its search and its downloads. The server describes the stone, and has it
// measured, only while the tab is on show.

import { all, byId, setText } from "./dom.js";
import { currentTab, onTab } from "./panel.js";
import { scene } from "./scene.js";
import { onSelection, selectedParts } from "./selection.js";
import { post } from "./server.js";
import { showFigures } from "./stone_figures.js";
import { changeStone, showTiers, startTiers } from "./stone_tiers.js";
import { duration } from "./words.js";

const GOALS = {
  usual: {},
  brilliance: { brilliance: 1 },
  fire: { brilliance: 1, fire: 2 },
  yield: { brilliance: 1, yield: 1 },
};

let stone = null;
let requestCount = 0;
let lastAnswered = 0;
let lastNews = "";

const selectedObject = () => scene.parts.parts[selectedParts()[0]]?.object ?? stone?.object;

function noteOn(described) {
  if (!described) return "Only a cut or a faceting design has tiers, and this scene has none.";
  if (!described.is_editable) return "This stone is in an included file, so it cannot be changed here.";
  return described.has_others ? "Select another stone to see its tiers." : "";
}

function show() {
  const search = scene.state.stone.search;
  for (const part of all("[data-needs-cut]")) part.hidden = !stone;
  setText(byId("stone-title"), (stone?.has_others && stone.name) || stone?.title || "Stone");
  setText(byId("stone-note"), scene.state.scene ? noteOn(stone) : "");
  if (!stone) return;
  byId("figures").hidden = byId("search").hidden = !stone.is_clear;
  byId("tiers").disabled = byId("search-choices").disabled = !stone.is_editable || Boolean(search);
  byId("optimise").ariaDisabled = !stone.is_editable;
  byId("optimise").classList.toggle("primary", !search);
  setText(byId("optimise"), search ? "Cancel" : "Optimise");
  byId("searching").hidden = !search;
  byId("search-progress").value = search?.fraction ?? 0;
  setText(byId("search-time"), search?.seconds_left > 0 ? `About ${duration(search.seconds_left)} left` : "Searching");
  for (const link of all("#stone-files a")) link.href = `stone.${link.dataset.ending}?object=${stone.object}`;
  showFigures(stone);
  showTiers(stone);
}

async function describe() {
  const own = ++requestCount;
  const described = await post("stone/describe", { object: selectedObject() });
  if (described.is_pending || own < lastAnswered) return;
  lastAnswered = own;
  stone = described.now ? described : null;
  show();
}

const refresh = async () => currentTab() === "stone" && scene.state && describe();

function startOrCancelSearch() {
  if (scene.state.stone.search) return post("stone/cancel");
  if (!stone.is_editable) return;
  const keep = byId("keep-depth").checked ? { depth: [null, stone.now.depth] } : {};
  return changeStone("optimise", { object: stone.object, goal: GOALS[byId("goal").value], keep });
}

export function startStone() {
  onTab(refresh);
  onSelection(refresh);
  startTiers(refresh);
  byId("optimise").addEventListener("click", startOrCancelSearch);
}

export function showStone({ scene: loaded, stone: { measured } }) {
  const news = `${loaded?.serial} ${measured}`;
  if (news !== lastNews) refresh();
  lastNews = news;
  if (stone) show();
}
