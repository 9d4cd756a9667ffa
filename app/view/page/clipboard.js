import { toast } from "./toasts.js";

export async function copyTextOf(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    toast("Copied");
  } catch {
    // Over plain HTTP, only a page from this machine has a clipboard.
    getSelection().selectAllChildren(source);
    toast("Selected. Press Ctrl+C to copy it.");
  }
}
