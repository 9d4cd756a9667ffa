// The Save dialog, the mark of unsaved work, and the question before that work is replaced.

import { everyChangeSent, expectRevision } from "./changes.js";
import { copyTextOf } from "./clipboard.js";
import { byId, setText } from "./dom.js";
import { stopAsking } from "./picking.js";
import { currentState, scene } from "./scene.js";
import { post } from "./server.js";
import { toast } from "./toasts.js";
import { enterTypedText } from "./typing.js";

const COPIES_NOTES = {
  saved: "Save first for a command that lasts: until then, it and a download need files that only the viewer holds.",
  dropped: "The viewer's copies of the added files go when it ends. Keep your own beside the download.",
};

const [dialog, nameField] = ["saving", "save-name"].map(byId);

const stemOf = (name) => name.trim().replace(/\.toml$/i, "");
const hasUnsavedWork = ({ history, file }) => Boolean(file) && !history.is_saved;

function showProblem(text) {
  byId("save-error").hidden = !text;
  setText(byId("save-error"), text);
}

async function openDialog() {
  enterTypedText();
  const state = await currentState();
  if (!state.file || dialog.open) return;
  showSaving(state);
  stopAsking();
  showProblem("");
  nameField.value = stemOf(state.saving.name);
  dialog.showModal();
  if (state.saving.folder) nameField.select();
  else byId("save-scene").focus();
}

async function save(name) {
  await everyChangeSent();
  try {
    const { path, revision } = await post("save", { name });
    expectRevision(revision);
    dialog.close();
    toast(`Saved ${path}`);
  } catch (error) {
    if (!dialog.open) await openDialog();
    showProblem(error.message);
    nameField.select();
  }
}

function onKeyDown(event) {
  if (event.key?.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  enterTypedText();
  const { saving } = scene.state;
  if (saving?.is_own_file && !event.shiftKey && !dialog.open) save(stemOf(saving.name));
  else openDialog();
}

const closing = (which) => new Promise((resolve) => which.addEventListener("close", resolve, { once: true }));

// Resolves to whether the scene may be replaced by the file of this name.
export async function mayReplaceScene(name) {
  if (!hasUnsavedWork(await currentState())) return true;
  const question = byId("replacing");
  setText(byId("replacing-text"), `Opening ${name} discards your changes to ${byId("file").textContent}.`);
  question.returnValue = "";
  question.showModal();
  await closing(question);
  if (question.returnValue !== "save") return question.returnValue === "discard";
  await openDialog();
  await closing(dialog);
  return mayReplaceScene(name);
}

export function startSaving() {
  byId("show-saving").addEventListener("click", openDialog);
  byId("copy-command").addEventListener("click", () => copyTextOf(byId("command")));
  byId("save-form").addEventListener("submit", (event) => {
    event.preventDefault();
    save(stemOf(nameField.value));
  });
  addEventListener("keydown", onKeyDown);
}

export function showSaving(state) {
  const { folder, copies = [] } = state.saving ?? {};
  byId("show-saving").disabled = !state.file;
  byId("unsaved").hidden = !hasUnsavedWork(state);
  byId("save-place").hidden = byId("save").hidden = !folder;
  byId("save-scene").classList.toggle("primary", !folder);
  byId("dropped-note").hidden = Boolean(folder);
  byId("save-copies").hidden = !folder || copies.length === 0;
  setText(byId("save-folder"), folder ?? "");
  setText(byId("save-copies"), `Also copies ${copies.join(", ")} into that folder.`);
  byId("command-note").hidden = copies.length === 0;
  setText(byId("command-note"), folder ? COPIES_NOTES.saved : COPIES_NOTES.dropped);
  setText(byId("command"), state.command ?? "");
}
