/* The changes are made in three stages, so that their order does not matter. First the main tiers scale their sides.
 * Then all other angles are set at once, and the remaining tiers follow. Last come the tiers that have a distance. */
#include "scene/cut/recut.h"

#include "base/error.h"
#include "base/nearest.h"
#include "scene/cut/faceting.h"
#include "scene/cut/retarget.h"
#include "scene/cut/tier_change.h"
#include "scene/cut/tiers.h"

#include <stdlib.h>
#include <string.h>

/* In degrees. */
#define MIN_TIER_ANGLE 0.1
#define MAX_TIER_ANGLE 89.9

/* ---- Checks ---- */

static bool is_tier_number(const char *text) {
    return text[0] == '#' && text[1] && strspn(text + 1, "0123456789") == strlen(text + 1);
}

static rutile_status find_tier(const rutile_cut_info *info, const char *name, uint32_t *tier, rutile_error *error) {
    if (is_tier_number(name)) {
        unsigned long long number = strtoull(name + 1, NULL, 10);
        *tier = (uint32_t)number - 1;
        if (number >= 1 && number <= info->tier_count) return RUTILE_OK;
        return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no tier %.40s: they are #1 to #%u", name, info->tier_count);
    }
    nearest_name nearest = {.wanted = name};
    *tier = RUTILE_NONE;
    for (uint32_t i = 0; i < info->tier_count; i++) {
        if (!*info->tiers[i].name) continue;
        nearest_offer(&nearest, info->tiers[i].name);
        if (strcmp(info->tiers[i].name, name) != 0) continue;
        if (*tier != RUTILE_NONE)
            return FAIL(error, RUTILE_BAD_ARGUMENT,
                        "several tiers are named \"%.200s\"; use a number, as \"#%u\" or \"#%u\"", name, *tier + 1,
                        i + 1);
        *tier = i;
    }
    if (*tier != RUTILE_NONE) return RUTILE_OK;
    if (!nearest.name)
        return FAIL(error, RUTILE_BAD_ARGUMENT,
                    "there is no tier \"%.200s\": the design names none, so use \"#1\" to \"#%u\"", name,
                    info->tier_count);
    return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no tier \"%.200s\"; the nearest is \"%.200s\"", name,
                nearest.name);
}

static rutile_status check_values(const rutile_cut *cut, uint32_t index, const rutile_tier_change *change,
                                  rutile_error *error) {
    const rutile_tier *tier = &cut->info.tiers[index];
    double angle = tier->side == RUTILE_SIDE_PAVILION ? fabs(change->angle) : change->angle;
    if (tier->side == RUTILE_SIDE_GIRDLE) return FAIL(error, RUTILE_BAD_ARGUMENT, "it is on the girdle, which stays");
    if (change->has_distance && !isfinite(change->distance))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "its distance is not a finite number");
    if (tier->angle == 0)
        return angle == 0 ? RUTILE_OK : FAIL(error, RUTILE_BAD_ARGUMENT, "it is level, so its angle stays 0");
    if (!(angle >= MIN_TIER_ANGLE && angle <= MAX_TIER_ANGLE))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "its angle is %g, but must be from %g to %g", change->angle,
                    MIN_TIER_ANGLE, MAX_TIER_ANGLE);
    if (tier->is_main || change->has_distance || tier_can_change(cut, index)) return RUTILE_OK;
    return FAIL(error, RUTILE_BAD_ARGUMENT, "in a cut of over %d tiers, only the main ones can change",
                MAX_CHANGED_TIERS);
}

static rutile_status find_and_check(const rutile_cut *cut, const rutile_tier_change *change, uint32_t *tier,
                                    rutile_error *error) {
    TRY(find_tier(&cut->info, change->tier ?: "", tier, error));
    return error_at(error, check_values(cut, *tier, change, error), "tier %.200s", change->tier);
}

rutile_status recut_check_change(const rutile_cut *cut, const rutile_tier_change *change, rutile_error *error) {
    return find_and_check(cut, change, &(uint32_t){0}, error);
}

/* ---- The stages, each of which gives no cut if it has nothing to do ---- */

/* `wanted` has a change, or NULL, for each of the cut's tiers. */
typedef rutile_status recut_stage(const rutile_cut *cut, const rutile_tier_change *const *wanted, rutile_cut **made,
                                  rutile_error *error);

static bool is_angle_alone(const rutile_tier_change *change) {
    return change && !change->has_distance && change->angle != 0;
}

static rutile_status scale_sides(const rutile_cut *cut, const rutile_tier_change *const *wanted, rutile_cut **made,
                                 rutile_error *error) {
    double angles[2] = {0, 0};
    for (uint32_t i = 0; i < cut->info.tier_count; i++)
        if (is_angle_alone(wanted[i]) && cut->info.tiers[i].is_main)
            angles[cut->info.tiers[i].side] = fabs(wanted[i]->angle);
    if (angles[CUT_CROWN] == 0 && angles[CUT_PAVILION] == 0) return RUTILE_OK;
    return cut_with_main_angles(cut, angles[CUT_CROWN], angles[CUT_PAVILION], made, error);
}

static rutile_status turn_tiers(const rutile_cut *cut, const rutile_tier_change *const *wanted, rutile_cut **made,
                                rutile_error *error) {
    tier_step steps[MAX_CHANGED_TIERS];
    uint32_t count = 0;
    bool has_others = false;
    for (uint32_t i = 0; i < MIN(cut->info.tier_count, MAX_CHANGED_TIERS); i++) {
        if (!is_angle_alone(wanted[i])) continue;
        steps[count++] = (tier_step){i, fabs(wanted[i]->angle) - fabs(cut->info.tiers[i].angle)};
        has_others |= !cut->info.tiers[i].is_main;
    }
    return has_others ? cut_with_tiers_changed(cut, steps, count, made, error) : RUTILE_OK;
}

static rutile_status place_tiers(const rutile_cut *cut, const rutile_tier_change *const *wanted, rutile_cut **made,
                                 rutile_error *error) {
    rutile_facet *facets = array_copy(cut->info.facets, cut->info.facet_count, sizeof *facets);
    if (!facets) return FAIL_MEMORY(error);
    bool has_changed = false;
    for (uint32_t i = 0; i < cut->info.facet_count; i++) {
        const rutile_tier_change *change = wanted[cut->tier_of_facet[i]];
        if (!change || !change->has_distance) continue;
        dvec3 slope = cos_sin_degrees(fabs(change->angle));
        dvec3 normal = at_height(facet_outwards(&facets[i]) * slope.y, copysign(slope.x, facets[i].normal[2]));
        for (int axis = 0; axis < 3; axis++) facets[i].normal[axis] = normal[axis];
        facets[i].distance = change->distance;
        has_changed = true;
    }
    rutile_status status = has_changed ? cut_with_facets(cut, facets, made, error) : RUTILE_OK;
    free(facets);
    return status;
}

/* ---- The whole ---- */

static rutile_status sort_by_tier(const rutile_cut *cut, const rutile_tier_change *changes, uint32_t count,
                                  const rutile_tier_change **wanted, rutile_error *error) {
    for (const rutile_tier_change *change = changes; change < changes + count; change++) {
        uint32_t tier;
        TRY(find_and_check(cut, change, &tier, error));
        if (wanted[tier] && strcmp(wanted[tier]->tier, change->tier) != 0)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "\"%.200s\" and \"%.200s\" are the same tier", wanted[tier]->tier,
                        change->tier);
        wanted[tier] = change;
    }
    return RUTILE_OK;
}

/* `*latest` is NULL at first, and the caller destroys it also after a failure. */
static rutile_status run_stages(const rutile_cut *cut, const rutile_tier_change *const *wanted, rutile_cut **latest,
                                rutile_error *error) {
    recut_stage *const stages[] = {scale_sides, turn_tiers, place_tiers};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        rutile_cut *made = NULL;
        TRY(stages[i](*latest ?: cut, wanted, &made, error));
        if (!made) continue;
        cut_destroy(*latest);
        *latest = made;
        if (made->info.facet_count != cut->info.facet_count || made->info.tier_count != cut->info.tier_count)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "a facet would vanish");
    }
    return *latest ? RUTILE_OK : cut_with_facets(cut, cut->info.facets, latest, error);
}

static void name_changes(const rutile_tier_change *changes, uint32_t count, rutile_status status, rutile_error *error) {
    if (count == 1)
        error_at(error, status, "tier %.200s cannot be at %g degrees", changes->tier, fabs(changes->angle));
    else
        error_at(error, status, "the tiers cannot have these angles together");
}

static bool keep_origin(rutile_cut *recut, const rutile_cut *design, const rutile_tier_change *const *wanted) {
    rutile_tier_change *kept = arena_allocate(&recut->memory, design->info.tier_count, sizeof *kept);
    for (uint32_t i = 0; kept && i < design->info.tier_count; i++) {
        if (!wanted[i]) continue;
        kept[i] = *wanted[i];
        if (!(kept[i].tier = arena_adopt(&recut->memory, strdup(wanted[i]->tier)))) return false;
    }
    recut->changes = kept;
    recut->design = cut_share(design);
    return kept;
}

rutile_status cut_recut(const rutile_cut *cut, const rutile_tier_change *changes, uint32_t count, rutile_cut **recut,
                        rutile_error *error) {
    *recut = NULL;
    const rutile_tier_change **wanted = array_zeroed(cut->info.tier_count, sizeof(const rutile_tier_change *));
    if (!wanted) return FAIL_MEMORY(error);
    rutile_status status = sort_by_tier(cut, changes, count, wanted, error);
    if (status == RUTILE_OK) {
        status = run_stages(cut, wanted, recut, error);
        if (status != RUTILE_OK) name_changes(changes, count, status, error);
    }
    if (status == RUTILE_OK && !keep_origin(*recut, cut, wanted)) status = FAIL_MEMORY(error);
    free((void *)wanted);
    if (status == RUTILE_OK) return status;
    cut_destroy(*recut);
    *recut = NULL;
    return status;
}
