#include "gem/optimise/variables.h"

#include "base/error.h"
#include "scene/cut/builtin.h"
#include "scene/cut/tier_change.h"

#include <math.h>
#include <string.h>

#define ANGLE_STEP 1.0
#define SHARE_STEP 0.04

enum { MAX_PROPORTIONS = 32 };

static const char *const angle_keys[] = {[CUT_CROWN] = "crown_angle", [CUT_PAVILION] = "pavilion_angle"};

/* These leave the outline and the girdle as they are. */
static const char *const free_keys[] = {"crown_angle",  "pavilion_angle", "table",      "star", "star_angle",
                                        "lower_girdle", "keel",           "step_angle", "dome"};

/* NULL if the cut has none of that name. */
static const rutile_proportion *proportion_named(const rutile_cut *cut, const char *name) {
    for (uint32_t i = 0; cut->builtin && i < cut->builtin->proportion_count; i++)
        if (strcmp(cut->proportions[i].name, name) == 0) return &cut->proportions[i];
    return NULL;
}

double side_angle(const rutile_cut *cut, cut_side side) {
    if (!cut->builtin) return cut_main_angle(cut, side);
    const rutile_proportion *angle = proportion_named(cut, angle_keys[side]);
    return angle ? angle->value : 0;
}

static bool is_free(const char *key, const rutile_optimise_desc *desc) {
    for (size_t i = 0; i < COUNT_OF(free_keys); i++)
        if (strcmp(free_keys[i], key) == 0) return true;
    for (uint32_t i = 0; i < desc->limit_count; i++)
        if (strcmp(desc->limits[i].key, key) == 0) return true;
    return false;
}

static void add_proportions(const rutile_cut *cut, const rutile_optimise_desc *desc, variable_list *list) {
    for (uint32_t i = 0; i < cut->builtin->proportion_count; i++) {
        const char *key = cut->proportions[i].name;
        double least, most;
        bool is_whole;
        if (!is_free(key, desc) || !builtin_key_range(key, &least, &most, &is_whole)) continue;
        double step = strstr(key, "angle") ? ANGLE_STEP : is_whole ? 1 : fmin(SHARE_STEP, (most - least) / 15);
        list->items[list->count++] = (variable){VARIABLE_PROPORTION, i, step};
    }
}

static void add_tiers(const rutile_cut *cut, variable_list *list) {
    double areas[MAX_CHANGED_TIERS] = {0};
    for (const polyhedron_face *face = cut->solid.faces.items; face < cut->solid.faces.items + cut->solid.faces.count;
         face++)
        if (tier_can_change(cut, cut->tier_of_facet[face->facet]))
            areas[cut->tier_of_facet[face->facet]] += polyhedron_face_area(&cut->solid, face);
    while (list->count < MAX_VARIABLES) {
        uint32_t largest = 0;
        for (uint32_t tier = 1; tier < MAX_CHANGED_TIERS; tier++)
            if (areas[tier] > areas[largest]) largest = tier;
        if (areas[largest] == 0) return;
        areas[largest] = 0;
        list->items[list->count++] = (variable){VARIABLE_TIER, largest, ANGLE_STEP};
    }
}

variable_list variables_of(const rutile_cut *cut, const rutile_optimise_desc *desc) {
    variable_list list = {0};
    if (cut->builtin) {
        add_proportions(cut, desc, &list);
        return list;
    }
    for (cut_side side = CUT_CROWN; side <= CUT_PAVILION; side++)
        if (side_angle(cut, side) > 0) list.items[list.count++] = (variable){VARIABLE_MAIN_ANGLE, side, ANGLE_STEP};
    add_tiers(cut, &list);
    return list;
}

/* ---- Changed cuts ---- */

rutile_status cut_with_side_angles(const rutile_cut *cut, const double angles[2], rutile_cut **made) {
    if (!cut->builtin) return cut_with_main_angles(cut, angles[CUT_CROWN], angles[CUT_PAVILION], made, NULL);
    rutile_proportion proportions[MAX_PROPORTIONS];
    for (uint32_t i = 0; i < cut->builtin->proportion_count; i++) {
        proportions[i] = cut->proportions[i];
        for (cut_side side = CUT_CROWN; side <= CUT_PAVILION; side++)
            if (strcmp(proportions[i].name, angle_keys[side]) == 0) proportions[i].value = angles[side];
    }
    return builtin_cut_create(cut->builtin->name, proportions, cut->builtin->proportion_count, made, NULL);
}

static rutile_status builtin_with_steps(const rutile_cut *cut, const variable_list *variables, const double *steps,
                                        rutile_cut **made) {
    rutile_proportion proportions[MAX_PROPORTIONS];
    memcpy(proportions, cut->proportions, cut->builtin->proportion_count * sizeof *proportions);
    for (uint32_t i = 0; i < variables->count; i++) {
        double *value = &proportions[variables->items[i].index].value;
        if (steps[i] != 0) *value = round(1000 * (*value + steps[i] * variables->items[i].step)) / 1000;
    }
    return builtin_cut_create(cut->builtin->name, proportions, cut->builtin->proportion_count, made, NULL);
}

static rutile_status design_with_step(const rutile_cut *cut, variable changed, double steps, rutile_cut **made) {
    if (changed.kind == VARIABLE_TIER)
        return cut_with_tiers_changed(cut, &(tier_step){changed.index, steps * changed.step}, 1, made, NULL);
    double angles[2] = {0, 0};
    angles[changed.index] = side_angle(cut, changed.index) + steps * changed.step;
    return cut_with_side_angles(cut, angles, made);
}

rutile_status cut_with_steps(const rutile_cut *cut, const variable_list *variables, const double *steps,
                             rutile_cut **made) {
    if (cut->builtin) return builtin_with_steps(cut, variables, steps, made);
    *made = NULL;
    for (uint32_t i = 0; i < variables->count; i++) {
        if (steps[i] == 0) continue;
        rutile_cut *earlier = *made;
        rutile_status status = design_with_step(earlier ?: cut, variables->items[i], steps[i], made);
        cut_destroy(earlier);
        TRY(status);
    }
    return *made ? RUTILE_OK : RUTILE_BAD_ARGUMENT;
}
