/* Clips a convex polyhedron by planes, with exact predicates. In facet designs many planes meet in one point, where
 * floating-point tests contradict each other. So planes are rounded to integers, and the side of a plane that a vertex
 * lies on is a 128-bit determinant. A vertex exactly on a new plane is kept, as if the plane lay slightly further out
 * (symbolic perturbation). Every vertex therefore has exactly three planes and three edges. */
#include "scene/cut/clipping.h"

#include <math.h>
#include <stdlib.h>

/* A vertex nearer than this to a plane needs the exact test. It is far above the error of a double. */
#define HEIGHT_ERROR_BOUND 1e-13

static clip_vertex intersect_planes(const clipped_cube *cube, uint32_t first, uint32_t second, uint32_t third) {
    clip_vertex at = {.planes = {first, second, third}};
    const rounded_plane *planes = cube->planes.items;
    for (int i = 0; i < 3; i++) {
        const rounded_plane *own = &planes[at.planes[i]];
        const int64_t *a = planes[at.planes[(i + 1) % 3]].normal, *b = planes[at.planes[(i + 2) % 3]].normal;
        for (int axis = 0; axis < 3; axis++) {
            __int128 across = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
            at.numerator[axis] += across * own->distance;
            if (i == 0) at.denominator += across * own->normal[axis];
        }
    }
    return at;
}

static bool add_vertex(clipped_cube *cube, const clip_vertex *at) {
    dvec3 numerator = {(double)at->numerator[0], (double)at->numerator[1], (double)at->numerator[2]};
    return ARRAY_PUSH(cube->vertices, *at) && ARRAY_PUSH(cube->points, numerator / (double)at->denominator);
}

static int64_t in_steps(double value) { return (int64_t)rint(value / CLIPPING_STEP); }

static bool add_plane(clipped_cube *cube, dvec3 normal, double distance) {
    rounded_plane plane = {.normal = {in_steps(normal.x), in_steps(normal.y), in_steps(normal.z)},
                           .distance = in_steps(fmax(-2, fmin(distance, 2)))}; /* 2 is outside the cube */
    return ARRAY_PUSH(cube->planes, plane);
}

bool clipping_start(clipped_cube *cube) {
    cube->planes.count = cube->vertices.count = cube->points.count = 0;
    for (int side = 0; side < CUBE_SIDES; side++) {
        dvec3 normal = 0;
        normal[side / 2] = side % 2 ? -1 : 1;
        if (!add_plane(cube, normal, 1)) return false;
    }
    for (uint32_t corner = 0; corner < 8; corner++) {
        uint32_t axes[3] = {0, 1 + __builtin_parity(corner), 2 - __builtin_parity(corner)}, sides[3];
        for (int i = 0; i < 3; i++) sides[i] = 2 * axes[i] + (corner >> axes[i] & 1);
        clip_vertex at = intersect_planes(cube, sides[0], sides[1], sides[2]);
        for (int i = 0; i < 3; i++) at.next[i] = corner ^ 1u << axes[(i + 2) % 3];
        if (!add_vertex(cube, &at)) return false;
    }
    return true;
}

static bool is_beyond(const clip_vertex *at, const rounded_plane *plane) {
    __int128 height = -at->denominator * plane->distance;
    for (int axis = 0; axis < 3; axis++) height += at->numerator[axis] * plane->normal[axis];
    return height > 0;
}

/* Lists the vertices outside the newest plane in `outside`, which has room, and returns their greatest distance from
 * it. */
static double find_outside(clipped_cube *cube) {
    const rounded_plane *plane = &cube->planes.items[cube->planes.count - 1];
    dvec3 normal =
        (dvec3){(double)plane->normal[0], (double)plane->normal[1], (double)plane->normal[2]} * CLIPPING_STEP;
    double distance = (double)plane->distance * CLIPPING_STEP, highest = 0;
    for (uint32_t i = 0; i < cube->points.count; i++) {
        double height = dvec3_dot(normal, cube->points.items[i]) - distance;
        if (height < -HEIGHT_ERROR_BOUND ||
            (height < HEIGHT_ERROR_BOUND && !is_beyond(&cube->vertices.items[i], plane)))
            continue;
        cube->outside.items[cube->outside.count++] = i;
        highest = MAX(highest, height);
    }
    return highest;
}

/* Adds a vertex where the newest plane cuts each edge, and links those vertices into the new face. */
static bool add_face(clipped_cube *cube) {
    uint32_t plane = (uint32_t)cube->planes.count - 1, first = (uint32_t)cube->vertices.count;
    for (size_t i = 0; i < cube->outside.count; i++) {
        for (int side = 0; side < 3; side++) {
            const clip_vertex *outside = &cube->vertices.items[cube->outside.items[i]];
            clip_vertex *kept = &cube->vertices.items[outside->next[side]];
            if (kept->is_cut_off) continue;
            clip_vertex end = intersect_planes(cube, outside->planes[side], outside->planes[(side + 1) % 3], plane);
            end.next[0] = outside->next[side];
            kept->next[vertex_plane_slot(kept, end.planes[1])] = (uint32_t)cube->vertices.count;
            cube->planes.items[end.planes[0]].newest_vertex = (uint32_t)cube->vertices.count;
            if (!add_vertex(cube, &end)) return false;
        }
    }
    for (uint32_t i = first; i < cube->vertices.count; i++) {
        clip_vertex *end = &cube->vertices.items[i];
        end->next[1] = cube->planes.items[end->planes[1]].newest_vertex;
        cube->vertices.items[end->next[1]].next[2] = i;
    }
    return true;
}

/* Removes each outside vertex by moving the last vertex into its slot. Descending order ensures that the last one is
 * never outside. */
static void remove_outside(clipped_cube *cube) {
    for (size_t i = cube->outside.count; i-- > 0;) {
        uint32_t place = cube->outside.items[i];
        size_t last = cube->points.count = --cube->vertices.count;
        if (place == last) continue;
        clip_vertex moved = cube->vertices.items[place] = cube->vertices.items[last];
        cube->points.items[place] = cube->points.items[last];
        for (int side = 0; side < 3; side++) {
            clip_vertex *neighbour = &cube->vertices.items[moved.next[side]];
            neighbour->next[vertex_plane_slot(neighbour, moved.planes[(side + 1) % 3])] = place;
        }
    }
}

bool clipping_cut(clipped_cube *cube, dvec3 normal, double distance, double least_depth) {
    cube->outside.count = 0;
    if (!add_plane(cube, normal, distance) || !ARRAY_RESERVE(cube->outside, cube->vertices.count)) return false;
    if (find_outside(cube) <= least_depth) return true;
    for (size_t i = 0; i < cube->outside.count; i++) cube->vertices.items[cube->outside.items[i]].is_cut_off = true;
    if (!add_face(cube)) return false;
    remove_outside(cube);
    return true;
}

void clipping_free(clipped_cube *cube) {
    free(cube->planes.items);
    free(cube->vertices.items);
    free(cube->points.items);
    free(cube->outside.items);
}
