// Roving focus: a group of buttons is one stop of the Tab key, and the arrows move within it as it is laid out.

import { all } from "./dom.js";
import { ARROWS } from "./picking.js";

const membersOf = (group) => all("button:enabled", group).filter((button) => !button.hidden);

function centreOf(button) {
  const { x, y, width } = button.getBoundingClientRect();
  return [x + width / 2, y];
}

// The nearest button in that direction. At the end of a row, left and right go on in reading order.
function neighbour(members, from, [right, down]) {
  const [fromX, fromY] = centreOf(from);
  const ahead = members.flatMap((button) => {
    const [x, y] = centreOf(button);
    const along = (x - fromX) * right + (y - fromY) * down;
    const aside = Math.abs(right ? y - fromY : x - fromX);
    return along > 1 && (down || aside < 1) ? [{ button, distance: along + aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.button ?? members[members.indexOf(from) + right];
}

// Call this after the group's members change. The stop is the focused member, or else the chosen one, or the first.
export function placeTabStop(group) {
  const members = membersOf(group);
  const having = (selector) => members.find((button) => button.matches(selector));
  const stop = having(":focus") ?? having("[aria-selected=true]") ?? members[0];
  for (const button of all("button", group)) button.tabIndex = button === stop ? 0 : -1;
}

export function roveIn(group) {
  group.addEventListener("focusin", () => placeTabStop(group));
  group.addEventListener("keydown", (event) => {
    const members = membersOf(group);
    const ends = { Home: members[0], End: members.at(-1) };
    if (!(event.key in ARROWS || event.key in ends)) return;
    event.preventDefault();
    (ends[event.key] ?? neighbour(members, event.target, ARROWS[event.key]))?.focus();
  });
  placeTabStop(group);
}
