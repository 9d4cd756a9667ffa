// The names of the library's materials, as the server lists them.

export const library = { metals: [], finishes: [], gems: [], cloudyGems: [], presets: [] };

let metalColors = {};

const SAME_COLOR_CODES = 1.5;
const FIRST_SPECIES = ["diamond", "sapphire", "ruby", "emerald"]; // most jewels have one of these

// Keeps the varieties of a species together, as in diamond, pink_diamond. Species with more varieties come earlier.
function bySpecies(gems) {
  const species = [...Map.groupBy(gems, (name) => name.split("_").at(-1))];
  const rank = (name) => FIRST_SPECIES.toReversed().indexOf(name);
  species.sort(([a, ofA], [b, ofB]) => rank(b) - rank(a) || ofB.length - ofA.length);
  return species.flatMap(([plain, names]) => names.sort((a, b) => (b === plain) - (a === plain)));
}

// The metal whose colour is most like "#rrggbb".
export function nearestMetal(hex) {
  const srgb = (linear) => 255 * (1.055 * linear ** (1 / 2.4) - 0.055);
  const codes = hex.match(/\w\w/g).map((digits) => parseInt(digits, 16));
  const distance = (name) => Math.hypot(...metalColors[name].map((linear, i) => srgb(linear) - codes[i]));
  const name = library.metals.toSorted((a, b) => distance(a) - distance(b))[0];
  return { name, isSame: distance(name) < SAME_COLOR_CODES };
}

export function startLibrary({ metals, metal_colors, finishes, gems, cloudy_gems, presets }) {
  Object.assign(library, { metals, finishes, gems: bySpecies(gems), cloudyGems: cloudy_gems });
  metalColors = metal_colors;
  library.presets = presets.map(({ name }) => name);
}
