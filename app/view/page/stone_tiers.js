// The table of a stone's tiers, whose angles can be typed, stepped or slid.

import { gestureStep, request } from "./changes.js";
import { byId, element, setText } from "./dom.js";
import { currentScene, nextState } from "./scene.js";
import { isBeingTyped } from "./typing.js";
import { counted } from "./words.js";

const SLIDER_REACH = 8; // degrees to either side of the design's angle
const STEP = 0.1;
const MOST_TIERS = 128; // beyond which only the mains can change

// The latest angle of each tier that the stone does not have yet, by the tier's index.
const wanted = new Map();
let rows = new Map();
let layout = "";
let shown = null;
let sending = null;
let refresh = null;

// The server works from the loaded stone, so a change waits for those before it. Gives nothing if it is refused.
async function send(action, fields) {
  for (;;) {
    await currentScene();
    const news = nextState();
    const reply = await request(`stone/${action}`, fields);
    if (!reply?.is_pending) return reply;
    await news;
  }
}

// For a change of the whole stone, which comes after all those of its tiers.
export async function changeStone(action, fields) {
  await sending;
  setText(byId("tier-hint"), "");
  return send(action, fields);
}

function hintOn(reply) {
  if (reply?.is_at_limit) return "Any further, and a facet or a meeting point would be lost.";
  return reply?.scales_side ? "Meeting points hold this tier, so its whole side follows." : "";
}

async function sendWanted() {
  for (let next; (next = [...wanted.values()].find(({ isSent }) => !isSent)); ) {
    next.isSent = true;
    const reply = await send("angle", next.fields);
    setText(byId("tier-hint"), hintOn(reply));
    rows.get(next.fields.tier)?.item.append(byId("tier-hint"));
    await currentScene();
    await refresh();
    if (wanted.get(next.fields.tier) === next) wanted.delete(next.fields.tier);
    showTiers(shown);
  }
}

function setAngle(tier, angle, stops_at_limit) {
  const step = gestureStep(`tier-${tier}`);
  wanted.set(tier, { fields: { object: shown.object, tier, angle, step, stops_at_limit } });
  showTiers(shown);
  sending ??= sendWanted().finally(() => (sending = null));
}

const angleOf = (tier) => wanted.get(tier)?.fields.angle ?? Math.abs(shown.now.tiers[tier].angle);

// From 41.88, a step up gives 41.9.
function stepAngle(tier, direction, size = STEP) {
  const steps = Math.floor((direction * Number(angleOf(tier).toFixed(2))) / size + 1e-6) + 1;
  setAngle(tier, Number(Math.min(Math.max(direction * steps * size, STEP), 90 - STEP).toFixed(2)), true);
}

function onTyped(tier, field) {
  const angle = Math.abs(parseFloat(field.value.replace(",", ".")));
  if (Number.isFinite(angle)) setAngle(tier, angle, false);
  else field.value = angleOf(tier).toFixed(2);
}

function onKey(tier, event) {
  const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!direction) return;
  event.preventDefault();
  if (isBeingTyped(event.target)) event.target.dispatchEvent(new Event("change"));
  stepAngle(tier, direction, event.shiftKey ? 1 : STEP);
}

// The slider and the buttons do nothing that the field's keys do not, so Tab passes them.
function makeRow(tier, index, { label, number }) {
  const named = (text) => `${text} ${number}${label}, ${tier.side}`;
  const button = (text, verb, direction) =>
    element("button", { tabIndex: -1, ariaLabel: named(verb), onclick: () => stepAngle(index, direction) }, text);
  const slider = element("input", { type: "range", step: 0.05, tabIndex: -1, ariaLabel: named("Slide the angle of") });
  const field = element("input", { id: `tier-${index}`, role: "spinbutton", inputMode: "decimal", autocomplete: "off" });
  const remark = element("small");
  field.ariaLabel = named("Angle of");
  slider.oninput = () => setAngle(index, slider.valueAsNumber, true);
  field.onchange = () => onTyped(index, field);
  field.onkeydown = (event) => onKey(index, event);
  const name = element("p", { title: tier.note || label }, element("span", {}, label), remark);
  const stepper = element("div", { className: "stepper" }, button("−", "Flatten", -1), field, button("+", "Steepen", 1));
  return { item: element("li", {}, name, slider, stepper), side: tier.side, number, slider, field, remark };
}

// The number tells apart the tiers that share a name, and stands for a missing one.
function namesOf(tiers, index) {
  const { name } = tiers[index];
  const isShared = name && tiers.some((other, i) => i !== index && other.name === name);
  return { label: name.replaceAll("_", " ") || `#${index + 1}`, number: isShared ? `#${index + 1} · ` : "" };
}

// The rows are kept while the tiers are the same, and with them the focus and any drag.
function layOut({ object, now: { tiers } }) {
  const slopes = ({ side, angle, main }) => side !== "girdle" && angle !== 0 && (main || tiers.length <= MOST_TIERS);
  const next = JSON.stringify([object, tiers.map((tier) => [tier.name, tier.side, slopes(tier)])]);
  if (next === layout) return;
  layout = next;
  wanted.clear();
  rows = new Map(tiers.flatMap((tier, i) => (slopes(tier) ? [[i, makeRow(tier, i, namesOf(tiers, i))]] : [])));
  byId("tiers").append(byId("tier-hint"));
  setText(byId("tier-hint"), "");
  for (const side of ["crown", "pavilion"]) {
    const items = [...rows.values()].filter((row) => row.side === side).map(({ item }) => item);
    byId(`${side}-tiers`).replaceChildren(...items);
    byId(`${side}-tiers`).parentElement.hidden = items.length === 0;
  }
}

function showRow({ item, side, number, slider, field, remark }, index) {
  const [tier, angle] = [shown.now.tiers[index], angleOf(index)];
  const original = shown.original.tiers[index]?.name === tier.name && shown.original.tiers[index];
  const was = original ? Math.abs(original.angle) : angle;
  const windows = side === "pavilion" && angle < shown.critical_angle;
  const isChanged = was.toFixed(2) !== angle.toFixed(2);
  if (!slider.matches(":active")) {
    slider.min = Math.max(Math.floor(Math.min(was - SLIDER_REACH, angle)), 1);
    slider.max = Math.min(Math.ceil(Math.max(was + SLIDER_REACH, angle)), 89);
    slider.value = angle;
  }
  const windowShare = side === "pavilion" ? (shown.critical_angle - slider.min) / (slider.max - slider.min) : 0;
  slider.style.setProperty("--windows", `${100 * windowShare}%`);
  if (!isBeingTyped(field) && field.value !== angle.toFixed(2)) field.value = angle.toFixed(2);
  field.ariaValueNow = field.value;
  field.ariaValueText = `${field.value} degrees${windows ? ", windows" : ""}`;
  item.classList.toggle("windows", windows);
  item.classList.toggle("changed", isChanged);
  const usual = tier.main ? `${tier.indices.length} mains` : counted(tier.indices.length, "facet");
  setText(remark, number + (windows ? "windows" : isChanged ? `was ${was.toFixed(2)}°` : usual));
}

export function showTiers(stone) {
  shown = stone;
  layOut(stone);
  rows.forEach(showRow);
  const { table, depth } = stone.now;
  const share = (name, ratio) => (ratio > 0 ? [`${name} ${(100 * ratio).toFixed(1)}%`] : []);
  setText(byId("proportions"), [...share("Table", table), ...share("Depth", depth)].join(" · "));
  setText(byId("critical-angle"), stone.critical_angle ? `critical angle ${stone.critical_angle.toFixed(1)}°` : "");
  byId("reset-tiers").ariaDisabled = !stone.is_changed;
}

// `askAgain` resolves once the stone has been described anew.
export function startTiers(askAgain) {
  refresh = askAgain;
  byId("reset-tiers").addEventListener("click", () => changeStone("reset", { object: shown.object }));
}
