/* Half-space intersection. Coarse clips of ever smaller cubes find a cube that fits the solid closely, and the final
 * clip starts from that. Vertices that rounding has split are then welded, and a facet left with fewer than three
 * corners is dropped. */
#include "scene/cut/polyhedron.h"

#include "base/disjoint_sets.h"
#include "base/error.h"
#include "scene/cut/clipping.h"

#include <math.h>
#include <stdlib.h>

/* The first cube's half width, in distances of the furthest plane. A solid that reaches its sides counts as
 * unbounded. */
#define FIRST_HALF_WIDTH 1e4
#define MAX_COARSE_CUTS 8

/* These are fractions of a cube's half width. */
#define COARSE_SLACK (4 * CLIPPING_STEP) /* more than rounding moves a plane, so a coarse clip contains the solid */
#define WELL_RESOLVED 1e-6               /* a coarse clip is accurate for a solid larger than this */
#define MIN_DEPTH 1e-7                   /* of a cut that makes a facet; files round their planes by less */
#define MIN_EDGE 1e-6                    /* several steps of single precision */

#define FAIL_NO_SOLID(error, why) FAIL(error, RUTILE_BAD_ARGUMENT, "the design encloses no solid: " why)

/* A cube in the design's coordinates. */
typedef struct cube_bounds {
    dvec3 centre;
    double half_width;
} cube_bounds;

static double power_of_two_above(double value) {
    int exponent;
    frexp(value, &exponent);
    return ldexp(1, exponent);
}

static rutile_status cut_cube(const rutile_facet *facets, uint32_t count, const cube_bounds *place, bool is_coarse,
                              clipped_cube *cube, rutile_error *error) {
    if (!clipping_start(cube)) return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < count; i++) {
        dvec3 normal = facet_normal(&facets[i]);
        double distance = (facets[i].distance - dvec3_dot(normal, place->centre)) / place->half_width;
        if (!clipping_cut(cube, normal, distance + (is_coarse ? COARSE_SLACK : 0),
                          is_coarse ? COARSE_SLACK : MIN_DEPTH))
            return FAIL_MEMORY(error);
    }
    if (cube->vertices.count == 0) return FAIL_NO_SOLID(error, "its facets cut everything away");
    for (size_t i = 0; i < cube->vertices.count; i++)
        for (int side = 0; side < 3; side++)
            if (cube->vertices.items[i].planes[side] < CUBE_SIDES)
                return FAIL_NO_SOLID(error, "its facets leave it open");
    return RUTILE_OK;
}

/* Finds a cube that fits the solid. Its centre and size are round binary numbers, so that a symmetric design stays
 * symmetric. */
static rutile_status fit_cube(const rutile_facet *facets, uint32_t count, clipped_cube *cube, cube_bounds *place,
                              rutile_error *error) {
    double furthest = 0;
    for (uint32_t i = 0; i < count; i++) furthest = fmax(furthest, fabs(facets[i].distance));
    *place = (cube_bounds){.half_width = power_of_two_above(FIRST_HALF_WIDTH * furthest)};
    for (int round = 0; round < MAX_COARSE_CUTS; round++) {
        TRY(cut_cube(facets, count, place, true, cube, error));
        dbox box = DBOX_EMPTY;
        for (size_t i = 0; i < cube->points.count; i++) dbox_grow(&box, cube->points.items[i]);
        dvec3 size = box.high - box.low, middle = place->centre + (box.low + box.high) / 2 * place->half_width;
        double largest = fmax(fmax(size.x, size.y), fmax(size.z, COARSE_SLACK));
        place->half_width *= power_of_two_above(0.6 * largest);
        double grid = place->half_width / 8;
        for (int axis = 0; axis < 3; axis++) place->centre[axis] = rint(middle[axis] / grid) * grid;
        if (largest > WELL_RESOLVED) return RUTILE_OK;
    }
    return FAIL_NO_SOLID(error, "its facets leave only a point");
}

static void weld_short_edges(const clipped_cube *cube, uint32_t *welds) {
    for (uint32_t i = 0; i < cube->vertices.count; i++) {
        for (int side = 0; side < 3; side++) {
            uint32_t a = sets_find(welds, i), b = sets_find(welds, cube->vertices.items[i].next[side]);
            if (dvec3_length(cube->points.items[a] - cube->points.items[b]) < MIN_EDGE) sets_join(welds, a, b);
        }
    }
}

/* Adds a plane's face by walking round it from the vertex `start`. */
static bool add_face(const clipped_cube *cube, uint32_t plane, uint32_t start, uint32_t *welds, polyhedron *solid) {
    polyhedron_face face = {.facet = plane - CUBE_SIDES, .first_corner = (uint32_t)solid->corners.count};
    uint32_t at = start;
    do {
        const clip_vertex *here = &cube->vertices.items[at];
        uint32_t root = sets_find(welds, at);
        at = here->next[(vertex_plane_slot(here, plane) + 2) % 3];
        if (root != sets_find(welds, at) && !ARRAY_PUSH(solid->corners, root)) return false;
    } while (at != start);
    face.corner_count = (uint32_t)solid->corners.count - face.first_corner;
    if (face.corner_count >= 3) return ARRAY_PUSH(solid->faces, face);
    solid->corners.count = face.first_corner;
    return true;
}

static bool add_faces(const clipped_cube *cube, uint32_t *welds, polyhedron *solid) {
    uint32_t *starts = array_zeroed(cube->planes.count, sizeof *starts); /* a vertex of each plane, plus 1 */
    if (!starts) return false;
    for (uint32_t i = 0; i < cube->vertices.count; i++)
        for (int side = 0; side < 3; side++) starts[cube->vertices.items[i].planes[side]] = i + 1;
    bool has_memory = true;
    for (uint32_t plane = CUBE_SIDES; has_memory && plane < cube->planes.count; plane++)
        has_memory = !starts[plane] || add_face(cube, plane, starts[plane] - 1, welds, solid);
    free(starts);
    return has_memory;
}

/* Copies the vertices that faces use, and renumbers the corners from the cube's vertices to the solid's. */
static bool add_vertices(const clipped_cube *cube, const cube_bounds *place, polyhedron *solid) {
    uint32_t *numbers = array_zeroed(cube->vertices.count, sizeof *numbers); /* in the solid, plus 1 */
    bool has_memory = numbers;
    for (size_t i = 0; has_memory && i < solid->corners.count; i++) {
        uint32_t at = solid->corners.items[i];
        if (!numbers[at]) {
            has_memory = ARRAY_PUSH(solid->vertices, place->centre + cube->points.items[at] * place->half_width);
            numbers[at] = (uint32_t)solid->vertices.count;
        }
        solid->corners.items[i] = numbers[at] - 1;
    }
    free(numbers);
    return has_memory;
}

static rutile_status extract_polyhedron(const clipped_cube *cube, const cube_bounds *place, polyhedron *solid,
                                        rutile_error *error) {
    uint32_t *welds = sets_create(cube->vertices.count);
    if (!welds) return FAIL_MEMORY(error);
    weld_short_edges(cube, welds);
    bool has_memory = add_faces(cube, welds, solid) && add_vertices(cube, place, solid);
    free(welds);
    if (!has_memory) return FAIL_MEMORY(error);
    return solid->faces.count < 4 ? FAIL_NO_SOLID(error, "what its facets leave has no thickness") : RUTILE_OK;
}

rutile_status polyhedron_build(const rutile_facet *facets, uint32_t count, polyhedron *solid, rutile_error *error) {
    *solid = (polyhedron){0};
    clipped_cube cube = {0};
    cube_bounds place;
    rutile_status status = fit_cube(facets, count, &cube, &place, error);
    if (status == RUTILE_OK) status = cut_cube(facets, count, &place, false, &cube, error);
    if (status == RUTILE_OK) status = extract_polyhedron(&cube, &place, solid, error);
    clipping_free(&cube);
    return status;
}

/* Repeatedly clips every second corner, which leaves fewer slivers than a fan. */
uint32_t polyhedron_triangulate(const polyhedron_face *face, uint32_t *triangles) {
    for (uint32_t step = 1; 2 * step < face->corner_count; step *= 2) {
        for (uint32_t first = 0; first + step < face->corner_count; first += 2 * step) {
            *triangles++ = face->first_corner + first;
            *triangles++ = face->first_corner + first + step;
            *triangles++ = face->first_corner + (first + 2 * step < face->corner_count ? first + 2 * step : 0);
        }
    }
    return face->corner_count - 2;
}

void polyhedron_free(polyhedron *solid) {
    free(solid->vertices.items);
    free(solid->corners.items);
    free(solid->faces.items);
}

double polyhedron_face_area(const polyhedron *solid, const polyhedron_face *face) {
    dvec3 sum = 0, first = polyhedron_corner(solid, face, 0);
    for (uint32_t i = 2; i < face->corner_count; i++)
        sum += dvec3_cross(polyhedron_corner(solid, face, i - 1) - first, polyhedron_corner(solid, face, i) - first);
    return dvec3_length(sum) / 2;
}
