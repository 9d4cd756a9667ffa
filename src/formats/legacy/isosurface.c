/* Surface nets, after Gibson (1998) and without relaxation: a cell that the surface crosses gets one vertex, at the
 * mean of the crossings of its edges, and each crossed edge joins the vertices of the four cells around it. */
#include "formats/legacy/isosurface.h"

#include "base/error.h"
#include "base/parallel.h"

#include <stdlib.h>

enum { SIDE = ISOSURFACE_CELLS + 1, POINTS = SIDE * SIDE * SIDE };
static const size_t strides[3] = {1, SIDE, (size_t)SIDE *SIDE};

/* The sampled grid. A cell has the index of its minimum corner. */
typedef struct surface_net {
    const isosurface *surface;
    float *values;
    uint32_t *vertices; /* each cell's vertex index plus 1, or 0 if it has none */
    soup *soup;
    rutile_error *error;
} surface_net;

static size_t step_along(size_t point, int axis) { return point / strides[axis] % SIDE; }

static dvec3 place_of(const surface_net *n, size_t point) {
    dvec3 steps = {(double)step_along(point, 0), (double)step_along(point, 1), (double)step_along(point, 2)};
    return (steps * (2.0 / ISOSURFACE_CELLS) - 1) * n->surface->extent;
}

static void sample_slice(void *context, size_t slice) {
    const surface_net *n = context;
    for (size_t point = slice * strides[2]; point < (slice + 1) * strides[2]; point++)
        n->values[point] = (float)n->surface->value(place_of(n, point), n->surface->parameters);
}

static bool is_crossed(const surface_net *n, size_t from, size_t to) {
    return (n->values[from] < 0) != (n->values[to] < 0);
}

static dvec3 crossing(const surface_net *n, size_t from, size_t to) {
    double share = n->values[from] / ((double)n->values[from] - n->values[to]);
    return place_of(n, from) * (1 - share) + place_of(n, to) * share;
}

static rutile_status find_vertex(surface_net *n, size_t cell, uint32_t *vertex) {
    if (n->vertices[cell] == 0) {
        dvec3 sum = 0;
        double count = 0;
        for (int edge = 0; edge < 12; edge++) {
            int axis = edge / 4;
            size_t from = cell + (edge & 1 ? strides[(axis + 1) % 3] : 0) + (edge & 2 ? strides[(axis + 2) % 3] : 0);
            if (!is_crossed(n, from, from + strides[axis])) continue;
            sum += crossing(n, from, from + strides[axis]);
            count++;
        }
        TRY(soup_add_value(n->soup, SOUP_POSITION, (double[]){sum.x / count, sum.y / count, sum.z / count}, n->error));
        n->vertices[cell] = (uint32_t)soup_count(n->soup, SOUP_POSITION);
    }
    *vertex = n->vertices[cell] - 1;
    return RUTILE_OK;
}

static rutile_status add_edge_quad(surface_net *n, size_t point, int axis) {
    size_t first = strides[(axis + 1) % 3], second = strides[(axis + 2) % 3];
    const size_t cells[4] = {point - first - second, point - second, point, point - first};
    for (int i = 0; i < 4; i++) {
        soup_corner corner = {{RUTILE_NONE, RUTILE_NONE, RUTILE_NONE, RUTILE_NONE}};
        TRY(find_vertex(n, cells[n->values[point] < 0 ? i : 3 - i], &corner.of[SOUP_POSITION]));
        if (!ARRAY_PUSH(n->soup->polygon, corner)) return FAIL_MEMORY(n->error);
    }
    return soup_close_polygon(n->soup, RUTILE_NONE, RUTILE_NONE, n->error);
}

static bool is_inner(size_t point) {
    for (int axis = 0; axis < 3; axis++)
        if (step_along(point, axis) % ISOSURFACE_CELLS == 0) return false;
    return true;
}

static rutile_status extract_surface(surface_net *n, uint32_t threads) {
    parallel_for(thread_count(threads), SIDE, sample_slice, n);
    for (size_t point = 0; point < POINTS - strides[2]; point++)
        for (int axis = 0; axis < 3; axis++)
            if (is_crossed(n, point, point + strides[axis]) && is_inner(point) &&
                dvec3_length(crossing(n, point, point + strides[axis])) <= n->surface->cutoff)
                TRY(add_edge_quad(n, point, axis));
    return soup_smooth(n->soup, 90, threads, n->error);
}

rutile_status isosurface_into_soup(const isosurface *surface, uint32_t threads, soup *s, rutile_error *error) {
    surface_net n = {surface, array_zeroed(POINTS, sizeof *n.values), array_zeroed(POINTS, sizeof *n.vertices), s,
                     error};
    rutile_status status = n.values && n.vertices ? extract_surface(&n, threads) : FAIL_MEMORY(error);
    free(n.values);
    free(n.vertices);
    return status;
}
