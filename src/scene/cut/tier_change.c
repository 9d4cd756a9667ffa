/* Each tier has two unknowns: a turn about the middle of its first facet, and a shift along its normal. Where four or
 * more planes meet, the distances by which they miss their nearest common point must be zero. Gauss-Newton steps of
 * least norm solve that. Lengths are in widths, and turns in radians. */
#include "scene/cut/tier_change.h"

#include "base/arena.h"
#include "base/error.h"
#include "scene/cut/faceting.h"
#include "scene/cut/meeting_points.h"
#include "scene/cut/tiers.h"

#include <math.h>
#include <string.h>

enum { TURN, SHIFT, UNKNOWNS_OF_TIER };
enum { STEPS = 8 };

#define TABLE_SHIFT 0.01
#define HEIGHT_TOLERANCE 1e-3
#define DAMPING 1e-7
#define LEAST_MISS 1e-7

/* The cosine of the flattest edge that can still be cut and seen: 1 degree. */
#define FLATTEST_EDGE 0.99984770

typedef struct moved_plane {
    dvec3 normal;
    double distance;
    dvec3 turning; /* the normal's derivative by the turn */
    dvec3 pivot;
} moved_plane;

typedef struct tier_solver {
    const rutile_cut *cut;
    meeting_points points;
    double girdle_low, girdle_high; /* where the girdle is thinnest */
    uint32_t size;                  /* the number of unknowns */
    double *unknowns, *gradient, *hessian;
    bool *is_fixed;
    dvec3 *pivots; /* of each tier: x is the distance from the axis, along its facets' direction */
    moved_plane *planes;
    arena memory;
} tier_solver;

static bool is_girdle(const rutile_facet *facet) { return facet_side(facet) == RUTILE_SIDE_GIRDLE; }

/* The number of facets if the tier has none. */
static uint32_t first_facet(const rutile_cut *cut, uint32_t tier) {
    uint32_t facet = 0;
    while (facet < cut->info.facet_count && cut->tier_of_facet[facet] != tier) facet++;
    return facet;
}

bool tier_can_change(const rutile_cut *cut, uint32_t tier) {
    uint32_t first = first_facet(cut, tier);
    if (cut->info.tier_count > MAX_CHANGED_TIERS || first == cut->info.facet_count) return false;
    const rutile_facet *facet = &cut->info.facets[first];
    return !is_girdle(facet) && !(facet_is_level(facet) && facet->normal[2] < 0);
}

/* ---- Setting up ---- */

static void set_up_tiers(tier_solver *s) {
    const rutile_cut *cut = s->cut;
    for (uint32_t i = cut->solid.faces.count; i-- > 0;) {
        const polyhedron_face *face = &cut->solid.faces.items[i];
        const rutile_facet *facet = &cut->info.facets[face->facet];
        size_t tier = cut->tier_of_facet[face->facet];
        dvec3 middle = 0;
        for (uint32_t corner = 0; corner < face->corner_count; corner++)
            middle += polyhedron_corner(&cut->solid, face, corner) / (face->corner_count * cut->info.width);
        s->pivots[tier] = (dvec3){dvec3_dot(middle, facet_outwards(facet)), 0, middle.z};
        s->is_fixed[UNKNOWNS_OF_TIER * tier + TURN] = is_girdle(facet) || facet_is_level(facet);
        s->is_fixed[UNKNOWNS_OF_TIER * tier + SHIFT] = is_girdle(facet);
    }
}

static bool is_on_girdle(const tier_solver *s, const meeting_point *point) {
    for (size_t i = 0; i < point->facets.count; i++)
        if (is_girdle(&s->cut->info.facets[point->facets.items[i]])) return true;
    return false;
}

static void find_girdle(tier_solver *s) {
    s->girdle_low = -INFINITY;
    s->girdle_high = INFINITY;
    for (const meeting_point *point = s->points.items; point < s->points.items + s->points.count; point++) {
        if (!is_on_girdle(s, point)) continue;
        if (point->position.z < s->cut->girdle_middle.z)
            s->girdle_low = fmax(s->girdle_low, point->position.z);
        else
            s->girdle_high = fmin(s->girdle_high, point->position.z);
    }
}

static bool solver_create(tier_solver *s) {
    size_t size = s->size = UNKNOWNS_OF_TIER * s->cut->info.tier_count;
    s->unknowns = arena_allocate(&s->memory, size, sizeof(double));
    s->gradient = arena_allocate(&s->memory, size, sizeof(double));
    s->hessian = arena_allocate(&s->memory, size * size, sizeof(double));
    s->is_fixed = arena_allocate(&s->memory, size, sizeof(bool));
    s->pivots = arena_allocate(&s->memory, s->cut->info.tier_count, sizeof(dvec3));
    s->planes = arena_allocate(&s->memory, s->cut->info.facet_count, sizeof(moved_plane));
    if (!s->unknowns || !s->gradient || !s->hessian || !s->is_fixed || !s->pivots || !s->planes) return false;
    if (!meeting_points_find(s->cut, &s->points)) return false;
    set_up_tiers(s);
    find_girdle(s);
    return true;
}

/* ---- One step ---- */

/* A positive turn tilts a normal away from the table's. */
static void move_planes(tier_solver *s) {
    for (uint32_t i = 0; i < s->cut->info.facet_count; i++) {
        const rutile_facet *facet = &s->cut->info.facets[i];
        size_t tier = s->cut->tier_of_facet[i];
        const double *own = &s->unknowns[UNKNOWNS_OF_TIER * tier];
        dvec3 turn = cos_sin_degrees(own[TURN] / RADIANS_PER_DEGREE), out = facet_outwards(facet),
              old = facet_normal(facet);
        dvec3 across = out * old.z - TO_TABLE * dvec3_dot(old, out);
        moved_plane *plane = &s->planes[i];
        plane->normal = old * turn.x + across * turn.y;
        plane->turning = across * turn.x - old * turn.y;
        plane->pivot = at_height(out * s->pivots[tier].x, s->pivots[tier].z);
        plane->distance =
            facet->distance / s->cut->info.width + dvec3_dot(plane->normal - old, plane->pivot) + own[SHIFT];
    }
}

/* A point where the girdle is thinnest keeps its height, as if a level plane met the facets there. */
static bool keeps_height(const tier_solver *s, const meeting_point *point) {
    double height = point->position.z, tolerance = HEIGHT_TOLERANCE * s->cut->info.width;
    return height > s->girdle_low - tolerance && height < s->girdle_high + tolerance && is_on_girdle(s, point);
}

/* The sum of the normals' outer products, with the sum of the normals times their distances as its origin. */
static void add_plane(affine *sums, dvec3 normal, double distance) {
    *sums = (affine){sums->x + normal * normal.x, sums->y + normal * normal.y, sums->z + normal * normal.z,
                     sums->origin + normal * distance};
}

static dvec3 solve_for(const affine *m, dvec3 right) {
    dvec3 x = dvec3_cross(m->y, m->z), y = dvec3_cross(m->z, m->x), z = dvec3_cross(m->x, m->y);
    return (dvec3){dvec3_dot(x, right), dvec3_dot(y, right), dvec3_dot(z, right)} / dvec3_dot(x, m->x);
}

/* The derivative of a plane's miss at `nearest`, by one of its tier's unknowns. */
static double derivative(const moved_plane *plane, dvec3 nearest, uint32_t unknown) {
    return unknown == TURN ? dvec3_dot(plane->turning, nearest - plane->pivot) : -1;
}

/* Adds a point's terms to the normal equations, and returns its largest miss. */
static double add_point(tier_solver *s, const meeting_point *point) {
    const uint32_t *facets = point->facets.items, *tiers = s->cut->tier_of_facet;
    affine sums = {0};
    if (keeps_height(s, point))
        add_plane(&sums, TO_TABLE, point->position.z / s->cut->info.width);
    else if (point->facets.count <= 3)
        return 0;
    for (size_t i = 0; i < point->facets.count; i++)
        add_plane(&sums, s->planes[facets[i]].normal, s->planes[facets[i]].distance);
    dvec3 nearest = solve_for(&sums, sums.origin);
    double largest = 0;
    for (size_t i = 0; i < UNKNOWNS_OF_TIER * point->facets.count; i++) {
        uint32_t facet = facets[i / UNKNOWNS_OF_TIER], unknown = i % UNKNOWNS_OF_TIER;
        const moved_plane *plane = &s->planes[facet];
        size_t row = UNKNOWNS_OF_TIER * tiers[facet] + unknown;
        double miss = dvec3_dot(plane->normal, nearest) - plane->distance, slope = derivative(plane, nearest, unknown);
        largest = fmax(largest, fabs(miss));
        s->gradient[row] += slope * miss;
        dvec3 following = solve_for(&sums, plane->normal); /* how the nearest point follows this plane */
        for (size_t j = 0; j < UNKNOWNS_OF_TIER * point->facets.count; j++) {
            uint32_t other = facets[j / UNKNOWNS_OF_TIER], others_unknown = j % UNKNOWNS_OF_TIER;
            s->hessian[row * s->size + UNKNOWNS_OF_TIER * tiers[other] + others_unknown] +=
                slope * ((other == facet) - dvec3_dot(s->planes[other].normal, following)) *
                derivative(&s->planes[other], nearest, others_unknown);
        }
    }
    return largest;
}

/* Sets up the normal equations at the current unknowns, and returns the largest miss. */
static double linearise(tier_solver *s) {
    memset(s->gradient, 0, s->size * sizeof *s->gradient);
    memset(s->hessian, 0, (size_t)s->size * s->size * sizeof *s->hessian);
    move_planes(s);
    double largest = 0;
    for (size_t i = 0; i < s->points.count; i++) largest = fmax(largest, add_point(s, &s->points.items[i]));
    return largest;
}

/* Gaussian elimination, which needs no pivoting since the damped matrix is positive definite. */
static void take_step(tier_solver *s) {
    size_t size = s->size;
    double *matrix = s->hessian, *step = s->gradient;
    for (size_t i = 0; i < size; i++) {
        if (s->is_fixed[i]) continue;
        matrix[i * size + i] += DAMPING;
        for (size_t row = i + 1; row < size; row++) {
            double factor = matrix[row * size + i] / matrix[i * size + i];
            for (size_t column = i; column < size; column++)
                matrix[row * size + column] -= factor * matrix[i * size + column];
            step[row] -= factor * step[i];
        }
    }
    for (size_t i = size; i-- > 0;) {
        for (size_t column = i + 1; column < size; column++) step[i] -= matrix[i * size + column] * step[column];
        step[i] = s->is_fixed[i] ? 0 : step[i] / matrix[i * size + i];
        s->unknowns[i] -= step[i];
    }
}

/* ---- The result ---- */

static void fix_unknown(tier_solver *s, tier_step step) {
    const rutile_facet *facet = &s->cut->info.facets[first_facet(s->cut, step.tier)];
    bool is_table = facet_is_level(facet);
    size_t unknown = UNKNOWNS_OF_TIER * step.tier + (is_table ? SHIFT : TURN);
    s->unknowns[unknown] = step.amount * (is_table ? -TABLE_SHIFT : copysign(RADIANS_PER_DEGREE, facet->normal[2]));
    s->is_fixed[unknown] = true;
}

/* A file's own rounding leaves misses that no step can mend. */
static bool solve(tier_solver *s, const tier_step *steps, uint32_t count) {
    double allowed = fmax(2 * linearise(s), LEAST_MISS);
    for (uint32_t i = 0; i < count; i++) fix_unknown(s, steps[i]);
    for (int step = 0; step < STEPS; step++) {
        linearise(s);
        take_step(s);
    }
    return linearise(s) <= allowed;
}

/* The cosine of the least angle between two sloping facets that meet. */
static double flattest_edge(const rutile_cut *cut, const meeting_points *points) {
    double flattest = -1;
    for (const meeting_point *point = points->items; point < points->items + points->count; point++) {
        for (size_t i = 0; i < point->facets.count; i++) {
            const rutile_facet *facet = &cut->info.facets[point->facets.items[i]];
            for (size_t j = 0; j < i && !is_girdle(facet); j++)
                flattest = fmax(
                    flattest, dvec3_dot(facet_normal(facet), facet_normal(&cut->info.facets[point->facets.items[j]])));
        }
    }
    return flattest;
}

static bool has_point(const meeting_points *points, const meeting_point *wanted) {
    for (const meeting_point *point = points->items; point < points->items + points->count; point++)
        if (point->facets.count == wanted->facets.count &&
            memcmp(point->facets.items, wanted->facets.items, point->facets.count * sizeof(uint32_t)) == 0)
            return true;
    return false;
}

static bool are_same_points(const meeting_points *a, const meeting_points *b) {
    for (size_t i = 0; i < a->count; i++)
        if (!has_point(b, &a->items[i])) return false;
    return a->count == b->count;
}

static rutile_status check_arrangement(const tier_solver *s, const rutile_cut *changed, rutile_error *error) {
    meeting_points points;
    bool has_memory = meeting_points_find(changed, &points);
    bool is_alike = has_memory && changed->info.facet_count == s->cut->info.facet_count &&
                    are_same_points(&points, &s->points) &&
                    flattest_edge(changed, &points) <= fmax(FLATTEST_EDGE, flattest_edge(s->cut, &s->points) + 1e-9);
    meeting_points_free(&points);
    if (!has_memory) return FAIL_MEMORY(error);
    return is_alike ? RUTILE_OK : FAIL(error, RUTILE_BAD_ARGUMENT, "a facet or an edge would vanish");
}

static rutile_status change_tiers(tier_solver *s, const tier_step *steps, uint32_t count, rutile_cut **changed,
                                  rutile_error *error) {
    const rutile_cut_info *info = &s->cut->info;
    rutile_facet *facets = arena_adopt(&s->memory, array_copy(info->facets, info->facet_count, sizeof *facets));
    if (!facets || !solver_create(s)) return FAIL_MEMORY(error);
    if (!solve(s, steps, count)) return FAIL(error, RUTILE_BAD_ARGUMENT, "the facets would no longer meet");
    for (uint32_t i = 0; i < info->facet_count; i++) {
        for (int axis = 0; axis < 3; axis++) facets[i].normal[axis] = s->planes[i].normal[axis];
        facets[i].distance = s->planes[i].distance * info->width;
    }
    TRY(cut_with_facets(s->cut, facets, changed, error));
    return check_arrangement(s, *changed, error);
}

rutile_status cut_with_tiers_changed(const rutile_cut *cut, const tier_step *steps, uint32_t count,
                                     rutile_cut **changed, rutile_error *error) {
    *changed = NULL;
    for (const tier_step *step = steps; step < steps + count; step++)
        if (!tier_can_change(cut, step->tier))
            return FAIL(error, RUTILE_BAD_ARGUMENT, "tier #%u cannot be changed", step->tier + 1);
    tier_solver s = {.cut = cut};
    rutile_status status = change_tiers(&s, steps, count, changed, error);
    meeting_points_free(&s.points);
    arena_free(&s.memory);
    if (status == RUTILE_OK) return status;
    cut_destroy(*changed);
    *changed = NULL;
    return status;
}
