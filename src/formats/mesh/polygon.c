/* Triangulation by ear clipping (Meisters, "Polygons Have Ears", 1975). Only a reflex vertex can lie inside a candidate
 * ear, so those are sorted by x for searching. Only the neighbours of a clipped ear can become ears, so those are
 * queued again. */
#include "formats/mesh/polygon.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>

typedef struct ring_corner {
    double x, y;
    uint32_t previous, next;
    size_t queue_index; /* of its latest entry in the queue; older entries are stale */
    bool is_clipped;
} ring_corner;

typedef struct reflex_vertex {
    double x;
    uint32_t corner;
} reflex_vertex;

typedef struct ring {
    ring_corner *corners;
    uint32_t count, left;
    ARRAY(reflex_vertex) reflex_vertices; /* the corners that were not convex at the start, sorted by x */
    ARRAY(uint32_t) queue;
    uint32_t *triangles;
} ring;

/* Which corners may be clipped. The looser rules are fallbacks that finish a self-intersecting polygon. */
typedef enum ear_rule { TRUE_EARS, ANY_CONVEX, ANY_CORNER } ear_rule;

/* Twice the signed area of abc: positive if anticlockwise. The products are not fused, so it is exactly 0 if two points
 * coincide. */
static double orient2d(const ring_corner *a, const ring_corner *b, const ring_corner *c) {
    double left = (b->x - a->x) * (c->y - a->y), right = (b->y - a->y) * (c->x - a->x);
    return left - right;
}

static double orient2d_at(const ring *r, const ring_corner *corner) {
    return orient2d(&r->corners[corner->previous], corner, &r->corners[corner->next]);
}

static bool coincide(const ring_corner *a, const ring_corner *b) { return a->x == b->x && a->y == b->y; }

/* Projects the polygon onto the axis plane where its area is largest, mirrored if needed to wind anticlockwise. */
static void project_to_plane(const dvec3 *points, ring *r) {
    dvec3 area = 0;
    for (uint32_t i = 2; i < r->count; i++) area += dvec3_cross(points[i - 1] - points[0], points[i] - points[0]);
    int z = fabs(area.x) > fmax(fabs(area.y), fabs(area.z)) ? 0 : fabs(area.y) > fabs(area.z) ? 1 : 2;
    for (uint32_t i = 0; i < r->count; i++)
        r->corners[i] = (ring_corner){.x = points[i][(z + 1) % 3],
                                      .y = points[i][(z + 2) % 3] * (area[z] < 0 ? -1 : 1),
                                      .previous = (i + r->count - 1) % r->count,
                                      .next = (i + 1) % r->count};
}

static int compare_reflex_vertices(const void *a, const void *b) {
    double left = ((const reflex_vertex *)a)->x, right = ((const reflex_vertex *)b)->x;
    return (left > right) - (left < right);
}

static size_t first_reflex_from(const ring *r, double x) {
    size_t low = 0, high = r->reflex_vertices.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (r->reflex_vertices.items[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool contains_reflex_vertex(const ring *r, const ring_corner *a, const ring_corner *b, const ring_corner *c) {
    double right = fmax(a->x, fmax(b->x, c->x));
    size_t i = first_reflex_from(r, fmin(a->x, fmin(b->x, c->x)));
    for (; i < r->reflex_vertices.count && r->reflex_vertices.items[i].x <= right; i++) {
        const ring_corner *p = &r->corners[r->reflex_vertices.items[i].corner];
        if (!p->is_clipped && orient2d(a, b, p) >= 0 && orient2d(b, c, p) >= 0 && orient2d(c, a, p) >= 0 &&
            !coincide(p, a) && !coincide(p, b) && !coincide(p, c))
            return true;
    }
    return false;
}

static bool is_ear(const ring *r, const ring_corner *corner, ear_rule rule) {
    const ring_corner *previous = &r->corners[corner->previous], *next = &r->corners[corner->next];
    if (rule == ANY_CORNER || coincide(previous, corner) || coincide(previous, next)) return true;
    return orient2d_at(r, corner) > 0 && (rule == ANY_CONVEX || !contains_reflex_vertex(r, previous, corner, next));
}

static bool enqueue(ring *r, uint32_t corner) {
    r->corners[corner].queue_index = r->queue.count;
    return ARRAY_PUSH(r->queue, corner);
}

static void emit(ring *r, uint32_t a, uint32_t b, uint32_t c) {
    *r->triangles++ = a;
    *r->triangles++ = b;
    *r->triangles++ = c;
}

static bool clip_ears(ring *r, ear_rule rule) {
    r->queue.count = 0;
    for (uint32_t i = 0; i < r->count; i++)
        if (!enqueue(r, i)) return false;
    for (size_t queue_index = 0; queue_index < r->queue.count && r->left > 2; queue_index++) {
        ring_corner *corner = &r->corners[r->queue.items[queue_index]];
        if (corner->is_clipped || corner->queue_index != queue_index || !is_ear(r, corner, rule)) continue;
        emit(r, corner->previous, r->queue.items[queue_index], corner->next);
        corner->is_clipped = true;
        r->corners[corner->previous].next = corner->next;
        r->corners[corner->next].previous = corner->previous;
        r->left--;
        if (!enqueue(r, corner->previous) || !enqueue(r, corner->next)) return false;
    }
    return true;
}

static bool triangulate_ring(ring *r) {
    for (uint32_t i = 0; i < r->count; i++)
        if (orient2d_at(r, &r->corners[i]) <= 0 && !ARRAY_PUSH(r->reflex_vertices, (reflex_vertex){r->corners[i].x, i}))
            return false;
    if (r->reflex_vertices.count == 0) {
        for (uint32_t i = 2; i < r->count; i++) emit(r, 0, i - 1, i);
        return true;
    }
    qsort(r->reflex_vertices.items, r->reflex_vertices.count, sizeof(reflex_vertex), compare_reflex_vertices);
    for (ear_rule rule = TRUE_EARS; r->left > 2; rule++)
        if (!clip_ears(r, rule)) return false;
    return true;
}

bool polygon_triangulate(const dvec3 *points, uint32_t count, uint32_t *corners) {
    ring r = {.corners = array_zeroed(count, sizeof(ring_corner)), .count = count, .left = count};
    if (!r.corners) return false;
    r.triangles = corners;
    project_to_plane(points, &r);
    bool is_done = triangulate_ring(&r);
    free(r.corners);
    free(r.reflex_vertices.items);
    free(r.queue.items);
    return is_done;
}
