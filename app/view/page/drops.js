// Uploads the files and folders that are dropped on the page or picked in the file dialog.

import { byId } from "./dom.js";
import { mayReplaceScene } from "./saving.js";
import { post, put, RequestError } from "./server.js";
import { toast, toastError } from "./toasts.js";
import { bytes, counted } from "./words.js";

const SKY = /\.(hdr|exr)$/i;

// Which of several uploaded files to open, in order of priority.
const MAIN_KINDS = [
  /\.toml$/i,
  /\.(glb|gltf|fbx|dae|usd[acz]?|3dm|3mf|ste?p|ige?s|obj|ply|stl|asc|gem|gcs)$/i,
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

async function send(source) {
  const files = await withinLimits(source);
  const name = mainName(files);
  if (!SKY.test(name) && !(await mayReplaceScene(name))) return;
  if (files.some(({ file }) => file.size > limits.most_piece_bytes)) toast(`Sending ${name}…`);
  await post("drop/begin");
  for (const each of files) await upload(each);
  await post("drop/open", { name });
}

async function open(source) {
  if (isSending) return toast("The last drop is still on its way.", "error");
  isSending = true;
  await send(source).catch(toastError);
  isSending = false;
}

function hover(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type !== "drop") return;
  open(filesUnder([...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean)));
}

export function startDrops(about) {
  const chooser = byId("chooser");
  limits = about;
  for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, hover);
  for (const id of ["open", "open-first"]) byId(id).addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    open([...chooser.files].map((file) => ({ name: file.name, file })));
    chooser.value = "";
  });
}
