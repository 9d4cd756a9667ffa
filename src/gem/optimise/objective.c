#include "gem/optimise/objective.h"

#include "base/error.h"
#include "base/nearest.h"
#include "gem/optimise/variables.h"
#include "scene/cut/critical_angle.h"

#include <math.h>
#include <string.h>

#define MAX_WEIGHT 1e6

/* No height over the width is larger, and no useful angle is smaller. */
#define LARGEST_RATIO 3

/* Makes a miss in degrees comparable with one in shares. */
#define SHARE_OF_A_DEGREE 0.01
#define ROUNDING 1e-6

/* The search's least steps reach no narrower range of a share, or of a tier's angle. */
#define NARROWEST_SHARES 0.01
#define NARROWEST_DEGREES 0.3

const char *const goal_term_names[TERM_COUNT] = {"brilliance", "fire", "scintillation", "tilt", "yield"};

enum { RATIO_LENGTH, RATIO_TABLE, RATIO_CROWN, RATIO_PAVILION, RATIO_DEPTH, RATIO_VOLUME, RATIO_COUNT };
static const char *const ratio_names[RATIO_COUNT] = {"length", "table", "crown", "pavilion", "depth", "volume"};

/* Outside these, stones are not cut, whatever they measure. Each is widened to hold the start. */
static const cut_limit usual_limits[] = {
    {"crown_angle", QUANTITY_SIDE_ANGLE, CUT_CROWN, 20, 46},
    {"pavilion_angle", QUANTITY_SIDE_ANGLE, CUT_PAVILION, 34, 52},
    {"table", QUANTITY_RATIO, RATIO_TABLE, 0.5, 0.65},
};

/* A flatter crown returns more light, but a diamond's then chips. GIA's grade "excellent" starts here. The limit also
 * holds for diamond's simulants, and whatever the start. */
#define LEAST_DIAMOND_CROWN 31.5
#define LEAST_DIAMOND_INDEX 2.0

static double ratio_of(const rutile_cut *cut, uint32_t which) {
    const rutile_cut_ratios *r = &cut->info.ratios;
    return (double[RATIO_COUNT]){r->length, r->table, r->crown, r->pavilion, r->depth, r->volume}[which];
}

double cut_yield(const rutile_cut *cut, const rutile_cut *start) {
    const double *size = cut->info.size, *block = start->info.size;
    double scale = fmin(fmin(block[0] / size[0], block[1] / size[1]), block[2] / size[2]);
    return cut->info.volume * scale * scale * scale / (block[0] * block[1] * block[2]);
}

double limited_value(const objective *wanted, const cut_limit *limit, const rutile_cut *cut,
                     const hand_metrics *metrics) {
    switch (limit->kind) {
    case QUANTITY_SIDE_ANGLE: return side_angle(cut, limit->index);
    case QUANTITY_RATIO: return ratio_of(cut, limit->index);
    case QUANTITY_PROPORTION: return cut->proportions[limit->index].value;
    case QUANTITY_TIER_ANGLE: return fabs(cut->info.tiers[limit->index].angle);
    case QUANTITY_YIELD: return cut_yield(cut, wanted->start);
    case QUANTITY_METRIC: return metrics ? metrics->of[limit->index].value : NAN;
    case QUANTITY_TILT: return metrics ? metrics->tilt.value : NAN;
    }
    return NAN;
}

/* ---- Reading the description ---- */

static rutile_status read_terms(const rutile_optimise_desc *desc, double weights[TERM_COUNT], rutile_error *error) {
    static const rutile_goal_term usual[] = {{"brilliance", 1}, {"fire", 0.5}};
    const rutile_goal_term *terms = desc->term_count > 0 ? desc->terms : usual;
    double sum = 0;
    for (const rutile_goal_term *term = terms; term < terms + (desc->term_count ?: COUNT_OF(usual)); term++) {
        goal_term which = 0;
        while (which < TERM_COUNT && strcmp(goal_term_names[which], term->name ?: "") != 0) which++;
        if (which == TERM_COUNT)
            return FAIL(error, RUTILE_BAD_ARGUMENT,
                        "--goal: \"%.200s\" is none of brilliance, fire, scintillation, tilt and yield",
                        term->name ?: "");
        if (!(term->weight >= 0 && term->weight <= MAX_WEIGHT))
            return FAIL(error, RUTILE_BAD_ARGUMENT, "--goal: the weight of %s is %g, but must be from 0 to %g",
                        term->name, term->weight, MAX_WEIGHT);
        weights[which] = term->weight;
    }
    for (goal_term which = 0; which < TERM_COUNT; which++) sum += weights[which];
    return sum > 0 ? RUTILE_OK : FAIL(error, RUTILE_BAD_ARGUMENT, "--goal: at least one weight must be above 0");
}

typedef struct key_search {
    nearest_name nearest;
    cut_limit *limit;
} key_search;

/* Of two quantities with one name, the first that is offered counts. */
static void offer(key_search *search, const char *name, quantity_kind kind, uint32_t index) {
    nearest_offer(&search->nearest, name);
    if (search->limit->key || !name || strcmp(name, search->nearest.wanted) != 0) return;
    *search->limit = (cut_limit){name, kind, index, search->limit->low, search->limit->high};
}

static void offer_quantities(key_search *search, const rutile_cut *cut) {
    const cut_limit *limit = search->limit;
    bool is_in_degrees = (isfinite(limit->high) ? limit->high : limit->low) > LARGEST_RATIO;
    for (cut_side side = CUT_CROWN; side <= CUT_PAVILION; side++) {
        if (side_angle(cut, side) == 0) continue;
        offer(search, usual_limits[side].key, QUANTITY_SIDE_ANGLE, side);
        if (is_in_degrees) offer(search, ratio_names[RATIO_CROWN + side], QUANTITY_SIDE_ANGLE, side);
    }
    for (uint32_t i = 0; i < RATIO_COUNT; i++) offer(search, ratio_names[i], QUANTITY_RATIO, i);
    for (uint32_t i = 0; i < METRICS; i++) offer(search, metric_names[i], QUANTITY_METRIC, i);
    offer(search, goal_term_names[TERM_TILT], QUANTITY_TILT, 0);
    offer(search, goal_term_names[TERM_YIELD], QUANTITY_YIELD, 0);
    for (uint32_t i = 0; cut->builtin && i < cut->builtin->proportion_count; i++)
        offer(search, cut->proportions[i].name, QUANTITY_PROPORTION, i);
    for (uint32_t i = 0; !cut->builtin && i < cut->info.tier_count; i++)
        offer(search, cut->info.tiers[i].name, QUANTITY_TIER_ANGLE, i);
}

static rutile_status read_limit(const rutile_cut *cut, rutile_limit given, cut_limit *limit, rutile_error *error) {
    *limit = (cut_limit){.low = given.low, .high = given.high};
    key_search search = {{.wanted = given.key ?: ""}, limit};
    offer_quantities(&search, cut);
    if (!limit->key)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "--keep: this cut has no \"%.200s\"; the nearest is \"%.200s\"",
                    search.nearest.wanted, search.nearest.name);
    if (!(given.low <= given.high))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "--keep %s: %g is above %g", limit->key, given.low, given.high);
    if (given.low < given.high || limit->kind == QUANTITY_SIDE_ANGLE) return RUTILE_OK;
    double half = (given.low > LARGEST_RATIO ? NARROWEST_DEGREES : NARROWEST_SHARES) / 2;
    limit->low -= half;
    limit->high += half;
    return RUTILE_OK;
}

/* A pavilion that is flatter than the critical angle leaves a window in the middle of the stone. */
static double least_angle(cut_limit usual, const rutile_gem_desc *gem) {
    if (usual.index == CUT_PAVILION) return fmin(fmax(usual.low, ceil(2 * gem_critical_angle(gem)) / 2), usual.high);
    return gem_faceting_index(gem) > LEAST_DIAMOND_INDEX ? LEAST_DIAMOND_CROWN : usual.low;
}

/* Moves a usual limit's ends as far as the start and the user's limits on the same quantity reach. */
static cut_limit widened(const objective *wanted, cut_limit usual, const rutile_gem_desc *gem) {
    double start = limited_value(wanted, &usual, wanted->start, NULL);
    usual.low = fmin(usual.low, start);
    usual.high = fmax(usual.high, start);
    if (usual.kind == QUANTITY_SIDE_ANGLE && start > 0) usual.low = least_angle(usual, gem);
    for (const cut_limit *own = wanted->limits.items; own < wanted->limits.items + wanted->limits.count; own++) {
        if (own->kind != usual.kind || own->index != usual.index) continue;
        usual.low = fmin(usual.low, isfinite(own->low) ? own->low : own->high);
        usual.high = fmax(usual.high, isfinite(own->high) ? own->high : own->low);
    }
    return usual;
}

rutile_status objective_create(const rutile_cut *start, const rutile_gem_desc *gem, const rutile_optimise_desc *desc,
                               objective *made, rutile_error *error) {
    *made = (objective){.start = start, .given_limits = desc->limit_count};
    if ((desc->term_count > 0 && !desc->terms) || (desc->limit_count > 0 && !desc->limits))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "a count of terms or limits needs its array");
    TRY(read_terms(desc, made->weights, error));
    if (!ARRAY_RESERVE(made->limits, desc->limit_count + COUNT_OF(usual_limits))) return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < desc->limit_count; i++)
        TRY(read_limit(start, desc->limits[i], &made->limits.items[made->limits.count++], error));
    for (size_t i = 0; i < COUNT_OF(usual_limits); i++) {
        cut_limit usual = widened(made, usual_limits[i], gem);
        made->limits.items[made->limits.count++] = usual;
    }
    return RUTILE_OK;
}

/* ---- Judging a cut ---- */

bool objective_needs_tracing(const objective *wanted) {
    for (const cut_limit *limit = wanted->limits.items; limit < wanted->limits.items + wanted->limits.count; limit++)
        if (limit->kind >= QUANTITY_METRIC) return true;
    for (goal_term term = 0; term < TERM_COUNT; term++)
        if (term != TERM_YIELD && wanted->weights[term] > 0) return true;
    return false;
}

bool objective_needs_scintillation(const objective *wanted) {
    for (const cut_limit *limit = wanted->limits.items; limit < wanted->limits.items + wanted->limits.count; limit++)
        if (limit->kind == QUANTITY_METRIC && limit->index == RUTILE_METRIC_SCINTILLATION) return true;
    return wanted->weights[TERM_SCINTILLATION] > 0;
}

void objective_angle_range(const objective *wanted, cut_side side, double range[2]) {
    range[0] = 0;
    range[1] = side_angle(wanted->start, side) > 0 ? 90 : 0;
    for (const cut_limit *limit = wanted->limits.items; limit < wanted->limits.items + wanted->limits.count; limit++) {
        if (limit->kind != QUANTITY_SIDE_ANGLE || limit->index != side) continue;
        range[0] = fmax(range[0], limit->low);
        range[1] = fmin(range[1], limit->high);
    }
}

/* The terms come from the same paths, so their errors are added as if they were fully correlated. */
rutile_figure objective_goal(const objective *wanted, const rutile_cut *cut, const hand_metrics *metrics) {
    const rutile_figure terms[TERM_COUNT] = {metrics->of[RUTILE_METRIC_BRILLIANCE],
                                             metrics->of[RUTILE_METRIC_FIRE],
                                             metrics->of[RUTILE_METRIC_SCINTILLATION],
                                             metrics->tilt,
                                             {cut_yield(cut, wanted->start), 0}};
    rutile_figure goal = {0};
    for (goal_term term = 0; term < TERM_COUNT; term++) {
        goal.value += wanted->weights[term] * terms[term].value;
        goal.standard_error += wanted->weights[term] * terms[term].standard_error;
    }
    return goal;
}

double objective_excess(const objective *wanted, const rutile_cut *cut, const hand_metrics *metrics,
                        const cut_limit **worst) {
    double sum = 0, largest = 0;
    for (const cut_limit *limit = wanted->limits.items; limit < wanted->limits.items + wanted->limits.count; limit++) {
        double value = limited_value(wanted, limit, cut, metrics), miss = fmax(limit->low - value, value - limit->high);
        miss *= value > LARGEST_RATIO ? SHARE_OF_A_DEGREE : 1;
        if (!(miss > ROUNDING)) continue;
        sum += miss;
        if (miss > largest && worst) *worst = limit;
        largest = fmax(largest, miss);
    }
    return sum;
}

bool objective_allows(const objective *wanted, const rutile_cut *cut, const hand_metrics *metrics) {
    objective given = *wanted;
    given.limits.count = wanted->given_limits;
    return objective_excess(&given, cut, metrics, NULL) == 0;
}
