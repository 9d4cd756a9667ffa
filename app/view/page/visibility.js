// Hiding and showing parts.

import { edit } from "./changes.js";
import { allParts, isShown, shownParts } from "./roles.js";
import { toast } from "./toasts.js";

function setVisibility(toHide, toShow) {
  const [hidden, shown] = [toHide.filter(isShown), toShow.filter((part) => !isShown(part))];
  if (shown.length === 0 && hidden.length === shownParts().length) return toast("At least one part must stay in view.");
  const edits = [{ dress: shown, material: "shown" }, { dress: hidden, material: "hidden" }];
  if (hidden.length + shown.length > 0) edit(edits.filter(({ dress }) => dress.length > 0));
}

export const toggleHidden = (parts) => (parts.some(isShown) ? setVisibility(parts, []) : setVisibility([], parts));
export const showAll = () => setVisibility([], allParts());

export function isolate(parts) {
  const kept = new Set(parts);
  setVisibility(allParts().filter((part) => !kept.has(part)), parts);
}
