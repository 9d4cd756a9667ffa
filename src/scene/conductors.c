/* Complex indices from refractiveindex.info (CC0): gold, silver and copper by Johnson and Christy 1972, palladium by
 * Johnson and Christy 1974, rhodium by Weaver, Olson and Lynch 1977, platinum by the Lorentz-Drude fit of Rakic et al.
 * 1998, and gold-silver alloys, named by their percentages of atoms, by Rioux et al. 2014. */
#include "kernel/math/vector.h"
#include "scene/gem.h"

typedef struct measured_index {
    float nanometres, n, k;
} measured_index;

static const measured_index gold[] = {
    {367.9f, 1.48f, 1.895f}, {381.5f, 1.46f, 1.933f}, {397.4f, 1.47f, 1.952f}, {413.3f, 1.46f, 1.958f},
    {430.5f, 1.45f, 1.948f}, {450.9f, 1.38f, 1.914f}, {471.4f, 1.31f, 1.849f}, {495.9f, 1.04f, 1.833f},
    {520.9f, 0.62f, 2.081f}, {548.6f, 0.43f, 2.455f}, {582.1f, 0.29f, 2.863f}, {616.8f, 0.21f, 3.272f},
    {659.5f, 0.14f, 3.697f}, {704.5f, 0.13f, 4.103f}, {756.0f, 0.14f, 4.542f}, {821.1f, 0.16f, 5.083f}};

static const measured_index silver[] = {
    {367.9f, 0.07f, 1.657f}, {381.5f, 0.05f, 1.864f}, {397.4f, 0.05f, 2.07f},  {413.3f, 0.05f, 2.275f},
    {430.5f, 0.04f, 2.462f}, {450.9f, 0.04f, 2.657f}, {471.4f, 0.05f, 2.869f}, {495.9f, 0.05f, 3.093f},
    {520.9f, 0.05f, 3.324f}, {548.6f, 0.06f, 3.586f}, {582.1f, 0.05f, 3.858f}, {616.8f, 0.06f, 4.152f},
    {659.5f, 0.05f, 4.483f}, {704.5f, 0.04f, 4.838f}, {756.0f, 0.03f, 5.242f}, {821.1f, 0.04f, 5.727f}};

static const measured_index copper[] = {
    {367.9f, 1.36f, 1.975f}, {381.5f, 1.33f, 2.045f}, {397.4f, 1.32f, 2.116f}, {413.3f, 1.28f, 2.207f},
    {430.5f, 1.25f, 2.305f}, {450.9f, 1.24f, 2.397f}, {471.4f, 1.25f, 2.483f}, {495.9f, 1.22f, 2.564f},
    {520.9f, 1.18f, 2.608f}, {548.6f, 1.02f, 2.577f}, {582.1f, 0.7f, 2.704f},  {616.8f, 0.3f, 3.205f},
    {659.5f, 0.22f, 3.747f}, {704.5f, 0.21f, 4.205f}, {756.0f, 0.24f, 4.665f}, {821.1f, 0.26f, 5.18f}};

static const measured_index platinum[] = {
    {371.16f, 1.6456f, 2.6753f}, {382.98f, 1.678f, 2.7494f},  {395.16f, 1.7112f, 2.8236f}, {407.74f, 1.7447f, 2.8981f},
    {420.71f, 1.7784f, 2.9734f}, {434.1f, 1.8122f, 3.0499f},  {447.92f, 1.8461f, 3.128f},  {462.17f, 1.8803f, 3.2082f},
    {476.88f, 1.915f, 3.2909f},  {492.06f, 1.9507f, 3.3763f}, {507.71f, 1.9876f, 3.4646f}, {523.87f, 2.0263f, 3.5559f},
    {540.54f, 2.0671f, 3.6502f}, {557.74f, 2.1105f, 3.7474f}, {575.49f, 2.1569f, 3.8471f}, {593.81f, 2.2065f, 3.9492f},
    {612.7f, 2.2597f, 4.0533f},  {632.2f, 2.3165f, 4.159f},   {652.32f, 2.377f, 4.2658f},  {673.08f, 2.4412f, 4.3734f},
    {694.5f, 2.5088f, 4.4813f},  {716.6f, 2.5798f, 4.5893f},  {739.41f, 2.6538f, 4.697f},  {762.94f, 2.7304f, 4.8043f},
    {787.22f, 2.8092f, 4.911f}};

static const measured_index rhodium[] = {
    {354.2f, 1.04f, 3.71f}, {364.7f, 1.11f, 3.84f}, {375.7f, 1.2f, 3.97f},  {387.5f, 1.3f, 4.09f},
    {400, 1.41f, 4.2f},     {413.3f, 1.53f, 4.29f}, {427.5f, 1.63f, 4.36f}, {459.2f, 1.8f, 4.49f},
    {476.9f, 1.85f, 4.55f}, {495.9f, 1.88f, 4.65f}, {516.6f, 1.9f, 4.78f},  {539.1f, 1.94f, 4.94f},
    {563.6f, 2, 5.11f},     {590.4f, 2.05f, 5.3f},  {619.9f, 2.12f, 5.51f}, {652.6f, 2.2f, 5.76f},
    {688.8f, 2.3f, 6.02f},  {729.3f, 2.42f, 6.33f}, {774.9f, 2.6f, 6.64f},  {826.6f, 2.78f, 6.97f}};

static const measured_index palladium[] = {
    {354, 1.23f, 2.65f}, {368, 1.24f, 2.74f}, {381, 1.26f, 2.83f}, {397, 1.3f, 2.93f},  {413, 1.33f, 3.03f},
    {431, 1.37f, 3.14f}, {451, 1.41f, 3.26f}, {471, 1.46f, 3.39f}, {496, 1.52f, 3.54f}, {521, 1.57f, 3.68f},
    {549, 1.64f, 3.84f}, {582, 1.68f, 4.02f}, {617, 1.75f, 4.21f}, {659, 1.8f, 4.42f},  {704, 1.86f, 4.65f},
    {756, 1.95f, 4.89f}, {821, 2.06f, 5.19f}};

static const measured_index au90_ag10[] = {
    {380, 1.563f, 1.808f}, {390, 1.526f, 1.82f},  {400, 1.49f, 1.836f},  {410, 1.457f, 1.852f}, {420, 1.425f, 1.864f},
    {430, 1.39f, 1.869f},  {440, 1.347f, 1.865f}, {450, 1.287f, 1.852f}, {460, 1.201f, 1.839f}, {470, 1.086f, 1.84f},
    {480, 0.95f, 1.871f},  {490, 0.808f, 1.938f}, {500, 0.677f, 2.038f}, {510, 0.567f, 2.161f}, {520, 0.48f, 2.297f},
    {530, 0.415f, 2.435f}, {540, 0.366f, 2.571f}, {550, 0.329f, 2.702f}, {560, 0.3f, 2.829f},   {570, 0.279f, 2.951f},
    {580, 0.262f, 3.068f}, {590, 0.249f, 3.181f}, {600, 0.238f, 3.291f}, {630, 0.218f, 3.604f}, {660, 0.209f, 3.897f},
    {690, 0.205f, 4.177f}, {720, 0.206f, 4.448f}, {750, 0.21f, 4.71f},   {780, 0.216f, 4.967f}};

static const measured_index au80_ag20[] = {
    {380, 1.491f, 1.76f},  {390, 1.447f, 1.767f}, {400, 1.4f, 1.779f},   {410, 1.351f, 1.794f}, {420, 1.3f, 1.809f},
    {430, 1.244f, 1.822f}, {440, 1.176f, 1.833f}, {450, 1.091f, 1.847f}, {460, 0.988f, 1.873f}, {470, 0.871f, 1.924f},
    {480, 0.754f, 2.003f}, {490, 0.648f, 2.106f}, {500, 0.559f, 2.226f}, {510, 0.489f, 2.353f}, {520, 0.435f, 2.482f},
    {530, 0.394f, 2.609f}, {540, 0.363f, 2.733f}, {550, 0.339f, 2.852f}, {560, 0.32f, 2.968f},  {570, 0.306f, 3.08f},
    {580, 0.294f, 3.189f}, {590, 0.286f, 3.295f}, {600, 0.279f, 3.399f}, {630, 0.266f, 3.696f}, {660, 0.263f, 3.98f},
    {690, 0.265f, 4.252f}, {720, 0.27f, 4.517f},  {750, 0.278f, 4.775f}, {780, 0.289f, 5.027f}};

static const measured_index au60_ag40[] = {
    {380, 1.322f, 1.655f}, {390, 1.262f, 1.663f}, {400, 1.196f, 1.677f}, {410, 1.121f, 1.696f}, {420, 1.035f, 1.722f},
    {430, 0.936f, 1.761f}, {440, 0.829f, 1.822f}, {450, 0.724f, 1.908f}, {460, 0.632f, 2.013f}, {470, 0.557f, 2.131f},
    {480, 0.498f, 2.254f}, {490, 0.453f, 2.376f}, {500, 0.419f, 2.496f}, {510, 0.392f, 2.613f}, {520, 0.372f, 2.727f},
    {530, 0.355f, 2.837f}, {540, 0.342f, 2.944f}, {550, 0.332f, 3.049f}, {560, 0.325f, 3.151f}, {570, 0.319f, 3.251f},
    {580, 0.314f, 3.35f},  {590, 0.311f, 3.446f}, {600, 0.309f, 3.542f}, {630, 0.307f, 3.819f}, {660, 0.312f, 4.087f},
    {690, 0.32f, 4.348f},  {720, 0.332f, 4.603f}, {750, 0.346f, 4.853f}, {780, 0.362f, 5.099f}};

static const measured_index au40_ag60[] = {
    {380, 1.12f, 1.471f},  {390, 1.013f, 1.476f}, {400, 0.883f, 1.509f}, {410, 0.749f, 1.583f}, {420, 0.632f, 1.69f},
    {430, 0.541f, 1.816f}, {440, 0.474f, 1.946f}, {450, 0.424f, 2.074f}, {460, 0.387f, 2.198f}, {470, 0.358f, 2.318f},
    {480, 0.336f, 2.434f}, {490, 0.318f, 2.546f}, {500, 0.304f, 2.655f}, {510, 0.294f, 2.76f},  {520, 0.285f, 2.863f},
    {530, 0.279f, 2.964f}, {540, 0.274f, 3.063f}, {550, 0.27f, 3.159f},  {560, 0.268f, 3.254f}, {570, 0.266f, 3.348f},
    {580, 0.265f, 3.44f},  {590, 0.265f, 3.531f}, {600, 0.266f, 3.621f}, {630, 0.271f, 3.885f}, {660, 0.28f, 4.142f},
    {690, 0.291f, 4.394f}, {720, 0.305f, 4.64f},  {750, 0.32f, 4.884f},  {780, 0.338f, 5.123f}};

/* No gold-copper alloy has published indices there, so an alloy's index is a weighted mean of measured ones. Yellow
 * gold is the nearest gold-silver alloy, with copper. Rose gold is pinker than the mean by its atoms, so its weights
 * are fitted to its colour. */
enum { MAX_INGREDIENTS = 3 };
static const struct ingredient {
    const measured_index *table;
    float weight;
} ingredients[][MAX_INGREDIENTS] = {
    [RUTILE_CONDUCTOR_GOLD] = {{gold, 1}},
    [RUTILE_CONDUCTOR_SILVER] = {{silver, 1}},
    [RUTILE_CONDUCTOR_COPPER] = {{copper, 1}},
    [RUTILE_CONDUCTOR_PLATINUM] = {{platinum, 1}},
    [RUTILE_CONDUCTOR_RHODIUM] = {{rhodium, 1}},
    [RUTILE_CONDUCTOR_PALLADIUM] = {{palladium, 1}},
    [RUTILE_CONDUCTOR_STERLING_SILVER] = {{silver, 0.88f}, {copper, 0.12f}},
    [RUTILE_CONDUCTOR_YELLOW_GOLD_9K] = {{au40_ag60, 0.75f}, {copper, 0.25f}},
    [RUTILE_CONDUCTOR_YELLOW_GOLD_14K] = {{au60_ag40, 0.7f}, {copper, 0.3f}},
    [RUTILE_CONDUCTOR_YELLOW_GOLD_18K] = {{au80_ag20, 0.74f}, {copper, 0.26f}},
    [RUTILE_CONDUCTOR_YELLOW_GOLD_22K] = {{au90_ag10, 0.91f}, {copper, 0.09f}},
    [RUTILE_CONDUCTOR_ROSE_GOLD_14K] = {{copper, 0.86f}, {silver, 0.14f}},
    [RUTILE_CONDUCTOR_ROSE_GOLD_18K] = {{copper, 0.84f}, {gold, 0.1f}, {silver, 0.06f}},
};

/* Interpolates linearly. Each table covers the traced wavelengths. */
static complex_index index_at(const measured_index *row, float nanometres) {
    while (row[1].nanometres < nanometres) row++;
    float share = (nanometres - row->nanometres) / (row[1].nanometres - row->nanometres);
    return (complex_index){lerp(row->n, row[1].n, share), lerp(row->k, row[1].k, share)};
}

complex_index conductor_index(rutile_conductor conductor, float nanometres) {
    const struct ingredient *own = ingredients[conductor];
    complex_index mean = {0, 0};
    nanometres = k_clamp(nanometres, RUTILE_SHORTEST_WAVELENGTH, RUTILE_LONGEST_WAVELENGTH);
    for (int i = 0; i < MAX_INGREDIENTS && own[i].table; i++) {
        complex_index index = index_at(own[i].table, nanometres);
        mean.n += own[i].weight * index.n;
        mean.k += own[i].weight * index.k;
    }
    return mean;
}
