// Copies an element's text to the clipboard, or selects it where the browser forbids that.
import { toast } from "./toasts.js";

export async function copyTextOf(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    toast("Copied");
  } catch {
    // The clipboard API needs a secure context, which plain HTTP gives only on localhost.
    getSelection().selectAllChildren(source);
    toast("Selected. Press Ctrl+C to copy it.");
  }
}
