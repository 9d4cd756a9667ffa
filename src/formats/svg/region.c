/* Runs the Clipper library on regions, within the reader's limits. */
#include "formats/svg/region.h"

#include <stdlib.h>

#define MAX_COORDINATE 0x1p50

/* Clipper's time grows with the square of the edges that cross or touch in one operation, so those are counted first.
 */
enum { MAX_CONTACTS = 50000, STEPS_PER_CONTACT = 200, STEPS_PER_POINT = 16, STEPS_PER_OPERATION = 500 };

/* For each edge: it touches the next of its contour, and may meet those of its neighbours in a grid, as in a QR code.
 */
enum { FREE_CONTACTS = 8 };

point2 page_rounded(point2 p) {
    for (int axis = 0; axis < 2; axis++) p[axis] = rint(fmin(fmax(p[axis], -MAX_COORDINATE), MAX_COORDINATE));
    return p;
}

contour contour_of(const point2 *points, size_t count) {
    contour c = {points, count, NO_EXTENT};
    for (size_t i = 0; i < count; i++) c.bounds = extent_with(c.bounds, points[i]);
    return c;
}

typedef struct edge {
    point2 top, bottom;
} edge;

static int compare_tops(const void *first, const void *second) {
    double a = ((const edge *)first)->top.y, b = ((const edge *)second)->top.y;
    return (a > b) - (a < b);
}

static bool straddles(const edge *a, const edge *b) {
    point2 along = a->bottom - a->top;
    return point_cross(along, b->top - a->top) * point_cross(along, b->bottom - a->top) <= 0;
}

static bool edges_touch(const edge *a, const edge *b) {
    if (MAX(a->top.x, a->bottom.x) < MIN(b->top.x, b->bottom.x) ||
        MAX(b->top.x, b->bottom.x) < MIN(a->top.x, a->bottom.x))
        return false;
    return straddles(a, b) && straddles(b, a);
}

/* Counts the work of a sweep down the page. */
static bool is_affordable(svg_reader *r, const clipper_polygon *polygons, size_t polygon_count) {
    ARRAY(edge) edges = {0};
    for (const clipper_polygon *polygon = polygons; polygon < polygons + polygon_count; polygon++) {
        const point2 *p = (const point2 *)polygon->coordinates;
        for (size_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++)
            if (!points_equal(p[before], p[i]))
                SVG_PUSH(r, edges, p[before].y < p[i].y ? (edge){p[before], p[i]} : (edge){p[i], p[before]});
    }
    if (svg_count_steps(r, STEPS_PER_OPERATION + STEPS_PER_POINT * edges.count) && edges.count > 0)
        qsort(edges.items, edges.count, sizeof *edges.items, compare_tops);
    size_t contacts = 0;
    for (size_t i = 0, j; i < edges.count && r->status == RUTILE_OK; i++) {
        for (j = i + 1; j < edges.count && edges.items[j].top.y <= edges.items[i].bottom.y; j++)
            contacts += edges_touch(&edges.items[i], &edges.items[j]);
        svg_count_steps(r, j - i);
        if (contacts > FREE_CONTACTS * edges.count + MAX_CONTACTS)
            svg_fail(r,
                     "the drawing is too intricate: outlines cross more than %d times in one shape; simplify it, or "
                     "use a PNG",
                     MAX_CONTACTS);
    }
    free(edges.items);
    return svg_count_steps(r, STEPS_PER_CONTACT * (contacts - MIN(contacts, FREE_CONTACTS * edges.count)));
}

typedef struct operation {
    svg_reader *r;
    ARRAY(clipper_polygon) inputs;
    contour_list outputs;
} operation;

/* A contour that does not touch `within` has no effect there. */
static void add_inputs(operation *o, const contour *contours, size_t count, const extent *within, bool is_clip) {
    for (size_t i = 0; i < count && svg_count_steps(o->r, 1); i++)
        if (contours[i].count >= 3 && (!within || extents_touch(contours[i].bounds, *within)))
            SVG_PUSH(o->r, o->inputs,
                     (clipper_polygon){(const double *)contours[i].points, contours[i].count, is_clip});
}

static double *add_output(void *user, size_t count) {
    operation *o = user;
    point2 *points = svg_count_points(o->r, count + 4) ? svg_allocate(o->r, count, sizeof *points) : NULL;
    return points && SVG_PUSH(o->r, o->outputs, (contour){.points = points, .count = count}) ? (double *)points : NULL;
}

static region run(operation *o, clipper_operation kind) {
    svg_reader *r = o->r;
    if (o->inputs.count > 0 && is_affordable(r, o->inputs.items, o->inputs.count)) {
        clipper_result result = clipper_run(kind, o->inputs.items, o->inputs.count, add_output, o);
        svg_has_memory(r, result != CLIPPER_OUT_OF_MEMORY);
        if (result == CLIPPER_FAILED) svg_fail(r, "the outlines of this shape cannot be resolved; simplify it");
    }
    free(o->inputs.items);
    region made = {.bounds = NO_EXTENT};
    if (o->outputs.items && svg_has_memory(r, arena_adopt(&r->memory, o->outputs.items))) {
        made.contours = o->outputs.items;
        made.count = o->outputs.count;
    }
    for (size_t i = 0; i < made.count; i++) {
        o->outputs.items[i] = contour_of(made.contours[i].points, made.contours[i].count);
        made.bounds = extents_joined(made.bounds, made.contours[i].bounds);
    }
    return made;
}

region region_filled(svg_reader *r, const contour *contours, size_t count, bool is_even_odd) {
    operation o = {.r = r};
    add_inputs(&o, contours, count, NULL, false);
    return run(&o, is_even_odd ? CLIPPER_FILL_EVEN_ODD : CLIPPER_UNION);
}

region region_of_box(svg_reader *r, extent box, transform2 to_page) {
    point2 corners[4];
    for (int i = 0; i < 4; i++) corners[i] = page_rounded(transform_point(to_page, extent_corner(box, i)));
    contour outline = contour_of(corners, 4);
    return region_filled(r, &outline, 1, false);
}

/* True if `outer` is an upright rectangle around `inner`, as most clips are. */
static bool is_box_around(region outer, region inner) {
    if (outer.count != 1 || outer.contours[0].count != 4 || !extent_holds(outer.bounds, inner.bounds)) return false;
    const point2 *p = outer.contours[0].points;
    for (int i = 0; i < 4; i++)
        if (p[i].x != p[(i + 1) % 4].x && p[i].y != p[(i + 1) % 4].y) return false;
    return true;
}

static bool may_overlap(region a, region b) { return a.count > 0 && b.count > 0 && extents_touch(a.bounds, b.bounds); }

region region_intersection(svg_reader *r, region a, region b) {
    if (!may_overlap(a, b)) return (region){.bounds = NO_EXTENT};
    if (is_box_around(b, a)) return a;
    if (is_box_around(a, b)) return b;
    operation o = {.r = r};
    add_inputs(&o, a.contours, a.count, &b.bounds, false);
    add_inputs(&o, b.contours, b.count, &a.bounds, true);
    return run(&o, CLIPPER_INTERSECTION);
}

region region_difference(svg_reader *r, region a, region b) {
    if (!may_overlap(a, b)) return a;
    operation o = {.r = r};
    add_inputs(&o, a.contours, a.count, NULL, false);
    add_inputs(&o, b.contours, b.count, &a.bounds, true);
    return run(&o, CLIPPER_DIFFERENCE);
}

/* Contours that do not touch the other region's bounds are passed on as they are. */
static void add_to_union(operation *o, region own, extent other) {
    add_inputs(o, own.contours, own.count, &other, false);
    for (size_t i = 0; i < own.count; i++)
        if (!extents_touch(own.contours[i].bounds, other) && svg_count_points(o->r, 4))
            SVG_PUSH(o->r, o->outputs, own.contours[i]);
}

region region_union(svg_reader *r, region a, region b) {
    if (a.count == 0 || b.count == 0) return a.count > 0 ? a : b;
    operation o = {.r = r};
    add_to_union(&o, a, b.bounds);
    add_to_union(&o, b, a.bounds);
    return run(&o, CLIPPER_UNION);
}
