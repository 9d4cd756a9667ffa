// Uploads the files and folders that are dropped on the page or picked in the file dialog.

import { byId } from "./dom.js";
import { stopAsking } from "./picking.js";
import { mayReplaceScene } from "./saving.js";
import { post, put, RequestError } from "./server.js";
import { toast } from "./toasts.js";
import { bytes, counted } from "./words.js";

const MODEL = /\.(glb|gltf|fbx|dae|usd[acz]?|3dm|3mf|ste?p|ige?s|obj|ply|stl|asc|gem|gcs)$/i;
const SKY = /\.(hdr|exr)$/i;

// Which of several uploaded files to open, in order of priority.
const MAIN_KINDS = [
  /\.toml$/i,
  MODEL,
  /\.zip$/i,
  /\.(json|cfg)$/i,
  SKY,
];

let limits = null;
let isSending = false;

async function* entriesIn(folder) {
  const reader = folder.createReader();
  const readSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await readSome(); some.length > 0; some = await readSome()) yield* some;
}

async function* filesUnder(entries) {
  for await (const entry of entries) {
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory) yield* filesUnder(entriesIn(entry));
    else yield { name: entry.fullPath.slice(1), file: await new Promise((...settle) => entry.file(...settle)) };
  }
}

async function withinLimits(source) {
  const files = [];
  let size = 0;
  for await (const each of source) {
    size += each.file.size;
    if (files.push(each) > limits.most_drop_files || size > limits.most_drop_bytes) {
      const most = `${counted(limits.most_drop_files, "file")} and ${bytes(limits.most_drop_bytes)}`;
      throw new RequestError(`A drop may hold at most ${most}. Name a larger scene on the command line.`);
    }
  }
  return files;
}

function mainName(files) {
  const depth = (name) => name.split("/").length;
  const names = files.map(({ name }) => name).sort((a, b) => depth(a) - depth(b) || a.localeCompare(b));
  const main = MAIN_KINDS.map((kind) => names.find((name) => kind.test(name))).find(Boolean);
  if (!main) throw new RequestError("There is no model, design, scene or sky in that.");
  return main;
}

async function upload({ name, file }) {
  let at = 0;
  do {
    await put("drop/piece", { name, at }, file.slice(at, at + limits.most_piece_bytes));
    at += limits.most_piece_bytes;
  } while (at < file.size);
}

async function uploadAll(files, name) {
  if (isSending) throw new RequestError("The last drop is still on its way.");
  if (files.some(({ file }) => file.size > limits.most_piece_bytes)) toast(`Sending ${name}…`);
  isSending = true;
  try {
    await post("drop/begin");
    for (const each of files) await upload(each);
  } finally {
    isSending = false;
  }
}

async function open(source) {
  const files = await withinLimits(source);
  const name = mainName(files);
  if (!SKY.test(name) && !(await mayReplaceScene(name))) return;
  await uploadAll(files, name);
  await post("drop/open", { name });
}

const named = (files) => files.map((file) => ({ name: file.name, file }));

export const openFiles = (files) => open(named(files));

// Uploads files for an edit to refer to. Resolves to `{ upload, bounds }` of the one with this name, or of the model.
export async function keepFiles(files, name = files.find((file) => MODEL.test(file.name))?.name) {
  if (!name) throw new RequestError("There is no model in that.");
  await uploadAll(await withinLimits(named(files)), name);
  return post("drop/keep", { name });
}

// The button opens the file dialog, for the endings in its `data-accept`, and `act` gets the files.
export function onFiles(id, act) {
  const chooser = byId("chooser");
  byId(id).addEventListener("click", () => {
    stopAsking();
    chooser.accept = byId(id).dataset.accept ?? "";
    chooser.multiple = !chooser.accept;
    chooser.value = "";
    chooser.onchange = () => chooser.files.length > 0 && act([...chooser.files]);
    chooser.click();
  });
}

function hover(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type !== "drop") return;
  open(filesUnder([...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean)));
}

export function startDrops(about) {
  limits = about;
  for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, hover);
  for (const id of ["open", "open-first"]) onFiles(id, openFiles);
}
