// The rows of the list of parts. A row is a group of equal parts or one part: {name, parts, group, isMember, isOpen}.

import { element, icon } from "./dom.js";
import { lookOf, materialTitle } from "./recipes.js";
import { isShown, ROLE_NOUNS } from "./roles.js";
import { scene } from "./scene.js";
import { isSelected } from "./selection.js";
import { capitalised } from "./words.js";

// The search finds the parts whose name, role and materials hold every word.
function finderOf(search) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const titles = new Map();
  return (index) => {
    if (words.length === 0) return true;
    const { name, group, look } = scene.parts.parts[index];
    const { role, material } = scene.parts.groups[group];
    if (!titles.has(look)) titles.set(look, materialTitle(index));
    const text = `${name} ${ROLE_NOUNS[role]} ${material ?? ""} ${titles.get(look)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
}

export function rowsOf(search, openGroups) {
  const isFound = finderOf(search);
  const rowOfPart = (index, isMember) => {
    const { name, group } = scene.parts.parts[index];
    return { name, parts: [index], group, isMember };
  };
  return scene.parts.groups.flatMap(({ name, parts: everyPart }, group) => {
    const parts = everyPart.filter(isFound);
    if (parts.length <= 1) return parts.map((index) => rowOfPart(index, false));
    const isOpen = openGroups.has(group);
    return [{ name, parts, group, isOpen }, ...(isOpen ? parts.map((index) => rowOfPart(index, true)) : [])];
  });
}

// A stone is better known by its role than by the file's name for it.
function captionsOf({ name, parts, group, isMember }) {
  const { role } = scene.parts.groups[group];
  const isMixed = parts.some((part) => lookOf(part) !== lookOf(parts[0]));
  const material = isMixed ? "Several materials" : materialTitle(parts[0]);
  if (isMember || role === "metal" || role === "other") return [name, material];
  return [capitalised(ROLE_NOUNS[role]) + (parts.length > 1 ? "s" : ""), `${material} · ${name}`];
}

export function rowElement(row, index) {
  const isGroup = row.parts.length > 1;
  const isHidden = !row.parts.some(isShown);
  const [title, detail] = captionsOf(row);
  const dot = element("span", { className: "dot" });
  dot.style.backgroundColor = lookOf(row.parts[0]).color;
  const made = element(
    "div", { id: `part-row-${index}`, className: "part", role: "treeitem", ariaLevel: row.isMember ? 2 : 1 },
    element("span", { className: isGroup ? "twisty" : "" }, isGroup ? icon("expand") : ""),
    dot,
    element("span", { className: "names" }, element("span", {}, title), element("small", {}, detail)),
    element("span", { className: "count" }, isGroup ? `×${row.parts.length.toLocaleString("en")}` : ""),
    element("span", { className: "eye", title: isHidden ? "Show" : "Hide" }, icon(isHidden ? "hidden" : "shown")),
  );
  made.ariaSelected = row.parts.every(isSelected);
  if (isGroup) made.ariaExpanded = row.isOpen;
  if (isHidden) made.ariaDescription = "Hidden";
  made.classList.toggle("is-hidden", isHidden);
  made.classList.toggle("holds-selection", row.parts.some(isSelected));
  made.style.setProperty("--row", index);
  return made;
}
