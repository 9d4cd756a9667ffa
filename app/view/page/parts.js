// The Parts tab: a tree of the groups of equal parts. Only the rows in view exist, so its length costs nothing.

import { byId, setChildren } from "./dom.js";
import { highlight } from "./outlines.js";
import { rowElement, rowsOf } from "./part_rows.js";
import { onScene } from "./scene.js";
import { isSelected, onSelection, select, selectedParts, toggle, wantsToAdd } from "./selection.js";
import { toggleHidden } from "./visibility.js";

const ROW_PIXELS = 44;
const SPARE_ROWS = 4;

const [list, sheet, search] = ["part-list", "part-rows", "part-search"].map(byId);
const openGroups = new Set();
let rows = [];
let active = 0; // the row that the keys act on
let anchor = 0; // where a range starts

function draw() {
  const first = Math.max(Math.floor(list.scrollTop / ROW_PIXELS) - SPARE_ROWS, 0);
  const count = Math.ceil(list.clientHeight / ROW_PIXELS) + 2 * SPARE_ROWS;
  const drawn = rows.slice(first, first + count).map((row, offset) => rowElement(row, first + offset));
  drawn[active - first]?.classList.add("active");
  setChildren(sheet, drawn);
  list.ariaActiveDescendantElement = sheet.querySelector(".active");
}

function refresh() {
  rows = rowsOf(search.value, openGroups);
  active = Math.max(Math.min(active, rows.length - 1), 0);
  sheet.style.height = `${rows.length * ROW_PIXELS}px`;
  byId("no-parts").hidden = rows.length > 0 || !search.value;
  draw();
}

function goTo(index) {
  active = Math.max(Math.min(index, rows.length - 1), 0);
  const top = active * ROW_PIXELS;
  list.scrollTop = Math.min(Math.max(list.scrollTop, top + ROW_PIXELS - list.clientHeight), top);
  draw();
}

const partsIn = (some) => some.flatMap(({ parts }) => parts);

function choose(event) {
  if (event.shiftKey) return select(partsIn(rows.slice(Math.min(anchor, active), Math.max(anchor, active) + 1)));
  anchor = active;
  (wantsToAdd(event) ? toggle : select)(rows[active].parts);
}

function setOpen(group, isOpen) {
  openGroups[isOpen ? "add" : "delete"](group);
  refresh();
  goTo(rows.findIndex((row) => row.group === group));
}

const indexAt = ({ clientY }) => Math.floor((clientY - sheet.getBoundingClientRect().top) / ROW_PIXELS);

function onClick(event) {
  const row = rows[indexAt(event)];
  if (!row) return select([]);
  if (event.target.matches(".eye")) return toggleHidden(row.parts);
  if (event.target.matches(".twisty")) return setOpen(row.group, !row.isOpen);
  active = indexAt(event);
  choose(event);
}

function actionOfKey(event) {
  const page = Math.floor(list.clientHeight / ROW_PIXELS);
  const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
  const isCommand = event.ctrlKey || event.metaKey;
  const { group, parts } = rows[active];
  if (event.key in steps) {
    return () => {
      goTo(active + steps[event.key]);
      if (!isCommand) choose(event);
    };
  }
  if (isCommand && event.key === "a") return () => select(partsIn(rows));
  return {
    ArrowRight: () => parts.length > 1 && setOpen(group, true),
    ArrowLeft: () => setOpen(group, false),
    Enter: () => choose(event),
    " ": () => toggle(parts),
    Escape: () => select([]),
    h: isCommand ? null : () => toggleHidden(selectedParts()),
  }[event.key];
}

function onKeyDown(event) {
  const action = rows.length > 0 && !event.altKey && actionOfKey(event);
  if (!action) return;
  event.preventDefault();
  action();
}

// Scrolls to a selection that was made elsewhere.
function showSelection() {
  const holdsSelection = (row) => !row.isOpen && row.parts.some(isSelected);
  const index = document.activeElement === list ? -1 : rows.findIndex(holdsSelection);
  if (index >= 0) goTo((anchor = index));
  else draw();
}

export function startParts() {
  list.style.setProperty("--row-height", `${ROW_PIXELS}px`);
  list.addEventListener("scroll", draw);
  list.addEventListener("click", onClick);
  list.addEventListener("keydown", onKeyDown);
  list.addEventListener("pointermove", (event) => highlight(rows[indexAt(event)]?.parts));
  list.addEventListener("pointerleave", () => highlight());
  search.addEventListener("input", refresh);
  search.addEventListener("keydown", ({ key }) => key === "Enter" && select(partsIn(rows)));
  new ResizeObserver(showSelection).observe(list);
  onScene("parts", refresh);
  onSelection(showSelection);
}
