// Formats counts, sizes, lengths and durations for display.

// The library's names that people spell otherwise than with one capital.
const ACRONYMS = ["aset", "avif", "bk7", "ggg", "gif", "id", "iso", "mp4", "png", "yag"];
const SPELLINGS = new Map([
  ...ACRONYMS.map((name) => [name, name.toUpperCase()]),
  ...Object.entries({ agx: "AgX", exr: "OpenEXR", jpg: "JPEG", tif: "TIFF", webm: "WebM", webp: "WebP" }),
  ...Object.entries({ cats_eye: "Cat's eye", equirect: "All around", uv: "Ultraviolet" }),
]);

const rounded = (number) => Number(number.toPrecision(3));

function withPrefix(number, units) {
  const power = Math.min(Math.floor(Math.log10(Math.max(rounded(number), 1)) / 3), units.length - 1);
  return `${rounded(number / 1000 ** power)}${units[power]}`;
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const spoken = (name) => SPELLINGS.get(name) ?? capitalised(name.replaceAll("_", " "));
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const roughly = (count) => withPrefix(count, ["", " k", " M", " G", " T"]);
export const speed = (pathsASecond) => `${roughly(pathsASecond)} paths/s`;
export const bytes = (count) => withPrefix(count, [" bytes", " kB", " MB", " GB"]);
export const length = (metres) => withPrefix(Number((metres * 1000).toPrecision(2)), [" mm", " m", " km"]);

export function duration(seconds) {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
