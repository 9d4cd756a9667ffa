/* The table of selftests, with each one's error budget and input ranges. Vulkan rounds sums and products correctly but
 * may fuse them, and allows 2.5 ULP in a division and about 4.5 in a square root. A short function's budget follows
 * from that. A long function's budget is a few times the error that real drivers show. */
#include "verify/selftests.h"

#define BETWEEN(low, high) \
    { {low, low, low, low}, {high, high, high, high}, false }
#define UNIT_INTERVAL BETWEEN(0, 1)
#define SPHERE(low_w, high_w) \
    { {-1, -1, -1, low_w}, {1, 1, 1, high_w}, true }
#define HEMISPHERE(low_w, high_w) \
    { {-1, -1, 0.05f, low_w}, {1, 1, 1, high_w}, true }
#define CRYSTAL \
    { {1.4f, 0.003f, 0.003f, 0}, {2.6f, 0.1f, 0.2f, 1}, false }
#define AMONG_OBJECTS \
    { {-1.2f, -0.3f, -1.2f, 0}, {1.2f, 0.5f, 1.2f, 1}, false }
#define IN_PLUME \
    { {-0.05f, 0, -0.05f, 0}, {0.05f, 0.2f, 0.05f, 0}, false }

#define EXACT(name, ...) \
    GROUP_##name, __VA_ARGS__, plain_scene, { UNIT_INTERVAL }
#define ELEMENTARY(selftest, ...) \
    GROUP_elementary, SELFTEST_##selftest, plain_scene, { __VA_ARGS__ }
#define FUNCTION(selftest, ...) \
    GROUP_functions, SELFTEST_##selftest, all_features_scene, { __VA_ARGS__ }
#define HITS(build_scene) \
    GROUP_intersections, SELFTEST_HIT, build_scene, { AMONG_OBJECTS, SPHERE(0, 0) }

/* The braces after each label hold its ulp_budget: ULPs, absolute floor, and allowed strays among SELFTEST_CASES. */
const selftest_row selftest_rows[] = {
    {"struct fields", {0, 0, 0}, EXACT(layout, SELFTEST_LAYOUT)},
    {"random numbers", {0, 0, 0}, EXACT(random, SELFTEST_RANDOM)},
    {"sine and cosine", {4, 0, 0}, ELEMENTARY(CIRCLE, BETWEEN(-4, 4))},
    {"arc tangent", {8, 0, 0}, ELEMENTARY(ATAN2, BETWEEN(-2, 2))},
    {"exp2", {4, 0, 0}, ELEMENTARY(EXP2, BETWEEN(-100, 100))},
    {"log2", {8, 0, 0}, ELEMENTARY(LOG2, BETWEEN(1e-6f, 2), BETWEEN(1, 1e9f))},
    {"power", {64, 0, 0}, ELEMENTARY(POW, BETWEEN(0.01f, 4), BETWEEN(-3, 3))},
    {"frames", {8, 5e-7f, 0}, ELEMENTARY(FRAME, SPHERE(0, 0))},
    {"warps", {16, 1e-7f, 0}, ELEMENTARY(WARPS, UNIT_INTERVAL, UNIT_INTERVAL)},
    {"Fresnel", {64, 5e-7f, 32}, ELEMENTARY(FRESNEL, HEMISPHERE(0.4f, 2.5f))},
    {"thin film", {32, 5e-7f, 16}, ELEMENTARY(THIN_FILM, HEMISPHERE(100, 1000), BETWEEN(1.1f, 2.5f))},
    {"GGX", {32, 0, 0}, ELEMENTARY(GGX, HEMISPHERE(0, 0), HEMISPHERE(0, 0), BETWEEN(0.01f, 1))},
    {"GGX draw", {64, 1e-6f, 32}, ELEMENTARY(GGX_SAMPLE, HEMISPHERE(0, 0), UNIT_INTERVAL, BETWEEN(0.01f, 1))},
    {"phase function", {64, 4e-6f, 64}, ELEMENTARY(PHASE, SPHERE(-0.9f, 0.9f), SPHERE(0, 0), UNIT_INTERVAL)},
    {"BSDF", {32, 5e-7f, 16}, FUNCTION(BSDF, HEMISPHERE(0, 1), SPHERE(0, 0))},
    {"BSDF draw", {128, 2e-6f, 64}, FUNCTION(BSDF_SAMPLE, HEMISPHERE(0, 1), UNIT_INTERVAL)},
    {"dispersion", {8, 5e-7f, 0}, FUNCTION(DISPERSION, UNIT_INTERVAL, BETWEEN(380, 780))},
    {"absorption", {16, 1e-7f, 0}, FUNCTION(ABSORPTION, SPHERE(0, 2), UNIT_INTERVAL)},
    {"Mueller matrices", {32, 5e-7f, 32}, FUNCTION(MUELLER, HEMISPHERE(0.3f, 2.5f), SPHERE(-4, 4))},
    {"Stokes and Jones vectors", {16, 1e-6f, 16}, FUNCTION(STOKES, SPHERE(0, 1), SPHERE(0, 0), BETWEEN(-0.57f, 0.57f))},
    {"eigenmodes", {64, 4e-6f, 64}, FUNCTION(EIGENMODES, SPHERE(0, 1), UNIT_INTERVAL, CRYSTAL)},
    {"isotropic facet", {64, 2e-6f, 64}, FUNCTION(ISOTROPIC_FACET, SPHERE(0, 1), SPHERE(0, 1), CRYSTAL)},
    {"uniaxial facet", {64, 4e-6f, 64}, FUNCTION(UNIAXIAL_FACET, SPHERE(0, 1), SPHERE(0, 1), CRYSTAL)},
    {"biaxial facet", {64, 4e-6f, 64}, FUNCTION(BIAXIAL_FACET, SPHERE(0, 1), SPHERE(0, 1), CRYSTAL)},
    {"camera", {16, 1e-6f, 16}, FUNCTION(CAMERA, BETWEEN(0, 32), UNIT_INTERVAL)},
    {"noise", {64, 5e-5f, 16}, FUNCTION(NOISE, BETWEEN(-4, 4))},
    {"noise patterns", {64, 2e-5f, 64}, FUNCTION(PATTERNS, BETWEEN(-2, 2), SPHERE(0, 1))},
    {"textures", {16, 2e-6f, 16}, FUNCTION(TEXTURE, BETWEEN(-1.5f, 1.5f))},
    {"lettering", {64, 3e-5f, 64}, FUNCTION(LETTERING, BETWEEN(-0.7f, 0.7f))},
    {"steam", {64, 4e-6f, 32}, FUNCTION(STEAM, IN_PLUME)},
    {"sky", {64, 0, 32}, FUNCTION(SKY, SPHERE(0, 0))},
    {"sky draw", {64, 2e-6f, 32}, FUNCTION(SKY_SAMPLE, UNIT_INTERVAL)},
    {"light draw", {64, 4e-6f, 64}, FUNCTION(LIGHT_SAMPLE, AMONG_OBJECTS, SPHERE(0, 0), UNIT_INTERVAL)},
    {"a sample of the sky",
     {64, 1e-6f, 32},
     GROUP_furnaces,
     SELFTEST_SKY_PIXEL,
     all_features_scene,
     {BETWEEN(0, 32), BETWEEN(0, 4096)}},
    {"triangles", {32, 1e-6f, 32}, HITS(materials_scene)},
    {"shapes", {64, 1e-4f, 160}, HITS(shapes_scene)},
    {"tools", {64, 2e-6f, 64}, HITS(tools_scene)},
    {0},
};
