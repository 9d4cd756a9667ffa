// The names of the library's materials, as the server lists them.

export const library = { metals: [], finishes: [], gems: [], cloudyGems: [], presets: [] };

// Keeps the varieties of a species together, as in diamond, pink_diamond. Species with more varieties come first.
function bySpecies(gems) {
  const species = [...Map.groupBy(gems, (name) => name.split("_").at(-1))];
  species.sort(([, a], [, b]) => b.length - a.length);
  return species.flatMap(([plain, names]) => names.sort((a, b) => (b === plain) - (a === plain)));
}

export function startLibrary({ metals, finishes, gems, cloudy_gems, presets }) {
  Object.assign(library, { metals, finishes, gems: bySpecies(gems), cloudyGems: cloudy_gems });
  library.presets = presets.map(({ name }) => name);
}
