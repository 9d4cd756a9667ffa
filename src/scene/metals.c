#include "scene/metals.h"

#include "base/array.h"
#include "base/error.h"
#include "base/nearest.h"

#include <stdio.h>
#include <string.h>

/* The colour is the reflectance at normal incidence. A conductor's is that of its spectrum under D65, limited to 1.
 * docs/scene-files.md gives the sources. */
static const struct metal {
    rutile_metal about;
    rutile_conductor conductor;
} metals[] = {
    {{"gold", {1.000f, 0.728f, 0.365f}, NULL}, RUTILE_CONDUCTOR_GOLD},
    {{"yellow_gold", {0.966f, 0.780f, 0.450f}, NULL}, RUTILE_CONDUCTOR_YELLOW_GOLD_18K},
    {{"yellow_gold_9k", {0.945f, 0.837f, 0.631f}, NULL}, RUTILE_CONDUCTOR_YELLOW_GOLD_9K},
    {{"yellow_gold_14k", {0.943f, 0.799f, 0.529f}, NULL}, RUTILE_CONDUCTOR_YELLOW_GOLD_14K},
    {{"yellow_gold_18k", {0.966f, 0.780f, 0.450f}, "yellow_gold"}, RUTILE_CONDUCTOR_YELLOW_GOLD_18K},
    {{"yellow_gold_22k", {0.999f, 0.796f, 0.390f}, NULL}, RUTILE_CONDUCTOR_YELLOW_GOLD_22K},
    {{"rose_gold", {0.951f, 0.654f, 0.524f}, NULL}, RUTILE_CONDUCTOR_ROSE_GOLD_18K},
    {{"rose_gold_14k", {0.951f, 0.677f, 0.563f}, NULL}, RUTILE_CONDUCTOR_ROSE_GOLD_14K},
    {{"rose_gold_18k", {0.951f, 0.654f, 0.524f}, "rose_gold"}, RUTILE_CONDUCTOR_ROSE_GOLD_18K},
    {{"white_gold", {0.797f, 0.765f, 0.742f}, NULL}, RUTILE_CONDUCTOR_RHODIUM},
    {{"white_gold_9k", {0.797f, 0.765f, 0.742f}, "white_gold"}, RUTILE_CONDUCTOR_RHODIUM},
    {{"white_gold_14k", {0.797f, 0.765f, 0.742f}, "white_gold"}, RUTILE_CONDUCTOR_RHODIUM},
    {{"white_gold_18k", {0.797f, 0.765f, 0.742f}, "white_gold"}, RUTILE_CONDUCTOR_RHODIUM},
    {{"rhodium", {0.797f, 0.765f, 0.742f}, "white_gold"}, RUTILE_CONDUCTOR_RHODIUM},
    {{"palladium", {0.733f, 0.697f, 0.652f}, NULL}, RUTILE_CONDUCTOR_PALLADIUM},
    {{"platinum", {0.678f, 0.638f, 0.584f}, NULL}, RUTILE_CONDUCTOR_PLATINUM},
    {{"silver", {0.989f, 0.984f, 0.978f}, NULL}, RUTILE_CONDUCTOR_SILVER},
    {{"sterling_silver", {0.989f, 0.947f, 0.905f}, NULL}, RUTILE_CONDUCTOR_STERLING_SILVER},
    {{"copper", {0.932f, 0.623f, 0.522f}, NULL}, RUTILE_CONDUCTOR_COPPER},
    {{"black_rhodium", {0.220f, 0.220f, 0.225f}, NULL}, RUTILE_CONDUCTOR_NONE},
    {{"brass", {0.910f, 0.778f, 0.423f}, NULL}, RUTILE_CONDUCTOR_NONE},
    {{"aluminium", {0.913f, 0.921f, 0.925f}, NULL}, RUTILE_CONDUCTOR_NONE},
    {{"steel", {0.669f, 0.639f, 0.598f}, NULL}, RUTILE_CONDUCTOR_NONE},
    {{"titanium", {0.542f, 0.497f, 0.449f}, NULL}, RUTILE_CONDUCTOR_NONE},
    {{"chromium", {0.550f, 0.556f, 0.554f}, NULL}, RUTILE_CONDUCTOR_NONE},
};

static const rutile_metal_finish finishes[] = {
    {"polished", 0.1f, RUTILE_MARKS_NONE},           {"satin", 0.32f, RUTILE_MARKS_NONE},
    {"brushed", 0.22f, RUTILE_MARKS_BRUSHED},        {"hammered", 0.14f, RUTILE_MARKS_HAMMERED},
    {"sandblasted", 0.5f, RUTILE_MARKS_SANDBLASTED},
};

const rutile_metal *metal_at(size_t index) { return index < COUNT_OF(metals) ? &metals[index].about : NULL; }
const rutile_metal_finish *metal_finish_at(size_t index) {
    return index < COUNT_OF(finishes) ? &finishes[index] : NULL;
}

static rutile_status find_metal(const char *name, const struct metal **found, rutile_error *error) {
    nearest_name nearest = {.wanted = name};
    for (*found = metals; *found < metals + COUNT_OF(metals); ++*found) {
        if (strcmp(name, (*found)->about.name) == 0) return RUTILE_OK;
        nearest_offer(&nearest, (*found)->about.name);
    }
    return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no metal \"%s\"; the nearest is %s", name, nearest.name);
}

static rutile_status find_finish(const char *name, const rutile_metal_finish **found, rutile_error *error) {
    nearest_name nearest = {.wanted = name};
    for (*found = finishes; *found < finishes + COUNT_OF(finishes); ++*found) {
        if (strcmp(name, (*found)->name) == 0) return RUTILE_OK;
        nearest_offer(&nearest, (*found)->name);
    }
    return FAIL(error, RUTILE_BAD_ARGUMENT, "a metal has no finish \"%.100s\"; the nearest is %s", name, nearest.name);
}

rutile_status material_set_metal(rutile_material_desc *material, const char *name, rutile_error *error) {
    size_t length = strcspn(name, ":");
    char metal_name[100] = ""; /* an inlined strcmp reads past the terminator, which Valgrind reports */
    snprintf(metal_name, sizeof metal_name, "%.*s", (int)MIN(length, sizeof metal_name), name);
    const struct metal *metal;
    const rutile_metal_finish *finish;
    TRY(find_metal(metal_name, &metal, error));
    TRY(find_finish(name[length] ? name + length + 1 : "polished", &finish, error));
    memcpy(material->base_color, metal->about.color, sizeof metal->about.color);
    material->metallic = 1;
    material->conductor = metal->conductor;
    material->roughness = finish->roughness;
    material->tool_marks = finish->tool_marks;
    return RUTILE_OK;
}
