#include "scene/metals.h"

#include "base/array.h"
#include "base/error.h"
#include "base/nearest.h"

#include <string.h>

#define POLISHED 0.1f

/* The colour is the reflectance at normal incidence. docs/scene-files.md gives the sources. */
static const struct metal {
    const char *name;
    rutile_conductor conductor;
    float color[3];
} metals[] = {
    {"gold", RUTILE_CONDUCTOR_GOLD, {1.000f, 0.766f, 0.336f}},
    {"rose_gold", RUTILE_CONDUCTOR_NONE, {0.979f, 0.721f, 0.456f}},
    {"white_gold", RUTILE_CONDUCTOR_NONE, {0.736f, 0.702f, 0.660f}},
    {"silver", RUTILE_CONDUCTOR_SILVER, {0.972f, 0.960f, 0.915f}},
    {"platinum", RUTILE_CONDUCTOR_PLATINUM, {0.672f, 0.637f, 0.585f}},
    {"copper", RUTILE_CONDUCTOR_COPPER, {0.955f, 0.637f, 0.538f}},
    {"brass", RUTILE_CONDUCTOR_NONE, {0.910f, 0.778f, 0.423f}},
    {"aluminium", RUTILE_CONDUCTOR_NONE, {0.913f, 0.921f, 0.925f}},
    {"steel", RUTILE_CONDUCTOR_NONE, {0.669f, 0.639f, 0.598f}},
    {"titanium", RUTILE_CONDUCTOR_NONE, {0.542f, 0.497f, 0.449f}},
    {"chromium", RUTILE_CONDUCTOR_NONE, {0.550f, 0.556f, 0.554f}},
};

rutile_status material_set_metal(rutile_material_desc *material, const char *name, rutile_error *error) {
    nearest_name nearest = {.wanted = name};
    for (const struct metal *metal = metals; metal < metals + COUNT_OF(metals); metal++) {
        nearest_offer(&nearest, metal->name);
        if (strcmp(name, metal->name) != 0) continue;
        memcpy(material->base_color, metal->color, sizeof metal->color);
        material->metallic = 1;
        material->roughness = POLISHED;
        material->conductor = metal->conductor;
        return RUTILE_OK;
    }
    return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no metal \"%.100s\"; the nearest is %s", name, nearest.name);
}
