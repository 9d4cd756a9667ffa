#include "scene/cut/tiers.h"

#include "scene/cut/faceting.h"
#include "scene/cut/gear.h"

#include <stdlib.h>
#include <string.h>

#define SAME_TOLERANCE 3e-6 /* of a unit normal, and of a distance over the width */
#define ANGLE_STEPS 1e8     /* in a degree; an angle is rounded to these */
#define CULET_SHARE 0.2     /* a pavilion's main tier reaches into this lowest share of its depth */
#define EQUAL_HEIGHTS 0.99  /* the ratio above which two tiers count as equally tall */

/* ---- Grouping ---- */

/* A tier before the tiers have their order. */
typedef struct group {
    const rutile_facet *first;
    uint32_t listed; /* its place among the listed tiers */
    uint32_t number; /* in the order of the facets */
    uint32_t facet_count;
    double angle;
} group;

static double angle_of(const rutile_facet *facet) {
    if (facet_is_level(facet)) return 0;
    if (fabs(facet->normal[2]) < AXIS_TOLERANCE) return -90;
    double degrees = atan2(facet_sine(facet), fabs(facet->normal[2])) / RADIANS_PER_DEGREE;
    return copysign(rint(degrees * ANGLE_STEPS) / ANGLE_STEPS, facet->normal[2]);
}

static bool are_cut_alike(const rutile_facet *a, const rutile_facet *b, double width) {
    return fabs(a->normal[2] - b->normal[2]) < SAME_TOLERANCE &&
           fabs(a->distance - b->distance) < SAME_TOLERANCE * width &&
           fabs(facet_sine(a) - facet_sine(b)) < SAME_TOLERANCE;
}

/* Returns the number of groups, and leaves each facet's in `tier_of_facet`. */
static uint32_t group_facets(rutile_cut *cut, bool is_listed, group *groups) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < cut->info.facet_count; i++) {
        const rutile_facet *facet = &cut->info.facets[i];
        uint32_t listed = cut->tier_of_facet[i];
        group *own = groups;
        for (; own < groups + count; own++)
            if (own->listed == listed && are_cut_alike(own->first, facet, cut->info.width) &&
                (is_listed || strcmp(own->first->name ?: "", facet->name ?: "") == 0))
                break;
        if (own == groups + count) *own = (group){facet, listed, count++, 0, angle_of(facet)};
        own->facet_count++;
        cut->tier_of_facet[i] = own->number;
    }
    return count;
}

static int compare(double a, double b) { return (a > b) - (a < b); }

/* The girdle, then the pavilion, then the crown, each from its steepest tier to its flattest. */
static double cutting_order(const group *tier) {
    return facet_side(tier->first) == RUTILE_SIDE_CROWN ? 180 - tier->angle : tier->angle;
}

static int by_listing(const void *one, const void *other) {
    const group *a = one, *b = other;
    return compare(a->listed, b->listed) ?: compare(cutting_order(a), cutting_order(b)) ?: compare(a->number, b->number);
}

static rutile_tier tier_of(const group *own, const rutile_tier *listed) {
    rutile_tier tier = {.name = own->first->name ?: "",
                        .note = "",
                        .side = facet_side(own->first),
                        .angle = own->angle,
                        .distance = own->first->distance};
    if (!listed) return tier;
    listed += own->listed;
    tier.name = listed->name ?: "";
    tier.note = listed->note ?: "";
    tier.is_main = listed->is_main;
    if (tier.angle == -90 && listed->angle > 0) tier.angle = 90;
    return tier;
}

/* Sorted indices start with the last tooth, as in 96-24-48-72. */
static void add_facet(const rutile_cut *cut, rutile_tier *tier, uint32_t facet) {
    uint32_t *facets = (uint32_t *)tier->facets, at = tier->facet_count++;
    double *indices = (double *)tier->indices;
    double teeth = fabs(cut->info.gear.teeth), index = gear_index(cut->info.gear, &cut->info.facets[facet]);
    for (; cut->has_own_tiers && at > 0 && indices[at - 1] < teeth && (index == teeth || index < indices[at - 1]);
         at--) {
        facets[at] = facets[at - 1];
        indices[at] = indices[at - 1];
    }
    facets[at] = facet;
    indices[at] = index;
}

/* `places` is scratch space, with an item for each facet. */
static bool make_tiers(rutile_cut *cut, const rutile_tier *listed, group *groups, uint32_t *places) {
    rutile_cut_info *info = &cut->info;
    info->tier_count = group_facets(cut, listed, groups);
    qsort(groups, info->tier_count, sizeof *groups, by_listing);
    rutile_tier *tiers = arena_allocate(&cut->memory, info->tier_count, sizeof *tiers);
    uint32_t *facets = arena_allocate(&cut->memory, info->facet_count, sizeof *facets);
    double *indices = arena_allocate(&cut->memory, info->facet_count, sizeof *indices);
    if (!tiers || !facets || !indices) return false;
    for (uint32_t i = 0, first = 0; i < info->tier_count; first += groups[i++].facet_count) {
        places[groups[i].number] = i;
        tiers[i] = tier_of(&groups[i], listed);
        tiers[i].facets = facets + first;
        tiers[i].indices = indices + first;
    }
    for (uint32_t i = 0; i < info->facet_count; i++) {
        cut->tier_of_facet[i] = places[cut->tier_of_facet[i]];
        add_facet(cut, &tiers[cut->tier_of_facet[i]], i);
    }
    info->tiers = tiers;
    return true;
}

/* ---- Main tiers ---- */

dbox tier_bounds(const rutile_cut *cut, const rutile_tier *tier) {
    dbox box = DBOX_EMPTY;
    for (uint32_t i = 0; i < tier->facet_count; i++) {
        const polyhedron_face *face = &cut->solid.faces.items[tier->facets[i]];
        for (uint32_t corner = 0; corner < face->corner_count; corner++)
            dbox_grow(&box, polyhedron_corner(&cut->solid, face, corner));
    }
    return box;
}

static bool slopes_on(const rutile_tier *tier, rutile_tier_side side) { return tier->side == side && tier->angle != 0; }

const rutile_tier *tiers_main(const rutile_cut *cut, rutile_tier_side side) {
    for (const rutile_tier *tier = cut->info.tiers; tier < cut->info.tiers + cut->info.tier_count; tier++)
        if (tier->is_main && slopes_on(tier, side)) return tier;
    return NULL;
}

const rutile_tier *tiers_find_main(const rutile_cut *cut, rutile_tier_side side) {
    const rutile_tier *end = cut->info.tiers + cut->info.tier_count, *best = NULL;
    double top = cut->bounds.low.z, greatest = 0;
    for (const rutile_tier *tier = cut->info.tiers; tier < end; tier++)
        if (slopes_on(tier, side)) top = fmax(top, tier_bounds(cut, tier).high.z);
    double must_reach = side == RUTILE_SIDE_CROWN ? top : cut->bounds.low.z + CULET_SHARE * (top - cut->bounds.low.z);
    for (const rutile_tier *tier = cut->info.tiers; tier < end; tier++) {
        if (!slopes_on(tier, side)) continue;
        dbox box = tier_bounds(cut, tier);
        double height = box.high.z - box.low.z;
        if (box.low.z > must_reach || height < EQUAL_HEIGHTS * greatest) continue;
        if (!best || EQUAL_HEIGHTS * height > greatest || fabs(tier->angle) > fabs(best->angle)) best = tier;
        greatest = fmax(greatest, height);
    }
    return best;
}

static void mark_main(rutile_cut *cut, rutile_tier_side side, const rutile_tier *chosen) {
    rutile_tier *tiers = (rutile_tier *)cut->info.tiers;
    for (rutile_tier *tier = tiers; tier < tiers + cut->info.tier_count; tier++)
        if (tier->side == side) tier->is_main = tier == chosen;
}

void tiers_prefer_main(rutile_cut *cut, rutile_tier_side side, double angle) {
    for (const rutile_tier *tier = cut->info.tiers; tier < cut->info.tiers + cut->info.tier_count; tier++) {
        if (!slopes_on(tier, side) || fabs(fabs(tier->angle) - angle) > 100 / ANGLE_STEPS) continue;
        mark_main(cut, side, tier);
        return;
    }
}

bool tiers_build(rutile_cut *cut, const rutile_tier *listed) {
    group *groups = array_zeroed(cut->info.facet_count, sizeof *groups);
    uint32_t *places = array_zeroed(cut->info.facet_count, sizeof *places);
    bool is_made = groups && places && make_tiers(cut, listed, groups, places);
    free(groups);
    free(places);
    if (!is_made) return false;
    for (rutile_tier_side side = RUTILE_SIDE_CROWN; side <= RUTILE_SIDE_PAVILION; side++)
        mark_main(cut, side, tiers_main(cut, side) ?: tiers_find_main(cut, side));
    mark_main(cut, RUTILE_SIDE_GIRDLE, NULL);
    return true;
}
