// The names of the library's materials, as the server lists them.

export const library = { metals: [], finishes: [], gems: [], cloudyGems: [], presets: [] };

const FIRST_SPECIES = ["diamond", "sapphire", "ruby", "emerald"]; // most jewels have one of these

// Keeps the varieties of a species together, as in diamond, pink_diamond. Species with more varieties come earlier.
function bySpecies(gems) {
  const species = [...Map.groupBy(gems, (name) => name.split("_").at(-1))];
  const rank = (name) => FIRST_SPECIES.toReversed().indexOf(name);
  species.sort(([a, ofA], [b, ofB]) => rank(b) - rank(a) || ofB.length - ofA.length);
  return species.flatMap(([plain, names]) => names.sort((a, b) => (b === plain) - (a === plain)));
}

export function startLibrary({ metals, finishes, gems, cloudy_gems, presets }) {
  Object.assign(library, { metals, finishes, gems: bySpecies(gems), cloudyGems: cloudy_gems });
  library.presets = presets.map(({ name }) => name);
}
