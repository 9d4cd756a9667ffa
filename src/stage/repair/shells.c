/* Finds shells by a flood fill over half-edges, and measures their winding and their holes. */
#include "stage/repair/shells.h"

#include "base/disjoint_sets.h"
#include "scene/digests.h"
#include "scene/weld.h"

#include <stdlib.h>

/* A surface counts as closed if its holes are below this fraction of its area. */
#define SMALL_HOLES 0.05

typedef struct face {
    shell_triangle triangle;
    uint32_t points[3];
    uint32_t neighbours[3]; /* the half-edge across each edge, or NONE. Face f has half-edges 3 f to 3 f + 2 */
    uint32_t shell;         /* NONE until it is found */
} face;

/* A half-edge, stored in the bucket of its lower-numbered point. */
typedef struct half_edge {
    uint32_t higher_point, number;
} half_edge;

typedef struct shell_search {
    const staging *s;
    const scene_mesh *mesh;
    ARRAY(face) faces;
    ARRAY(dvec3) points; /* welded */
    half_edge *edges;
    uint32_t *edge_ends; /* for each point: where its half-edges end in `edges` */
    mesh_shells *found;
} shell_search;

static size_t solid_corners(const shell_search *search, size_t part) {
    const mesh_part *own = &search->mesh->parts.items[part];
    return is_solid(part_material(search->s, own)) ? 3 * (size_t)own->triangle_count : 0;
}

static bool add_faces(shell_search *search, uint32_t part, welder *w) {
    for (uint32_t index = 0; 3 * (size_t)index < solid_corners(search, part); index++) {
        face f = {{part, index, false}, .neighbours = {NONE, NONE, NONE}, .shell = NONE};
        for (size_t i = 0; i < 3; i++) {
            dvec3 corner = shell_corner(search->mesh, f.triangle, i);
            f.points[i] = weld(w, corner);
            if (f.points[i] == search->points.count && !ARRAY_PUSH(search->points, corner)) return false;
        }
        bool has_area = f.points[0] != f.points[1] && f.points[1] != f.points[2] && f.points[2] != f.points[0];
        if (has_area && !ARRAY_PUSH(search->faces, f)) return false;
    }
    return true;
}

static bool weld_faces(shell_search *search) {
    const mesh_part *parts = search->mesh->parts.items;
    dbox bounds = DBOX_EMPTY;
    size_t vertices = 0;
    for (size_t part = 0; part < search->mesh->parts.count; part++) {
        for (size_t i = 0; i < solid_corners(search, part); i++) dbox_grow(&bounds, part_corner(&parts[part], i));
        vertices += MIN(parts[part].vertex_count, solid_corners(search, part));
    }
    welder w;
    bool has_memory = welder_create(&bounds, vertices, &w);
    for (uint32_t part = 0; has_memory && part < search->mesh->parts.count; part++)
        has_memory = add_faces(search, part, &w);
    welder_free(&w);
    return has_memory;
}

/* ---- Edges ---- */

static face *face_of(const shell_search *search, uint32_t edge) { return &search->faces.items[edge / 3]; }
static uint32_t edge_start(const shell_search *search, uint32_t edge) {
    return face_of(search, edge)->points[edge % 3];
}
static uint32_t edge_end(const shell_search *search, uint32_t edge) {
    return face_of(search, edge)->points[(edge + 1) % 3];
}

static int by_point(const void *a, const void *b) {
    const half_edge *first = a, *second = b;
    if (first->higher_point != second->higher_point) return first->higher_point < second->higher_point ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

/* Puts the half-edges between the same two points next to each other, in the order of their parts. */
static bool sort_edges(shell_search *search) {
    uint32_t count = 3 * (uint32_t)search->faces.count;
    search->edges = array_zeroed(count, sizeof *search->edges);
    uint32_t *ends = search->edge_ends = array_zeroed(search->points.count + 1, sizeof *ends);
    if (!search->edges || !ends) return false;
    for (uint32_t edge = 0; edge < count; edge++) ends[MIN(edge_start(search, edge), edge_end(search, edge)) + 1]++;
    for (size_t point = 0; point < search->points.count; point++) ends[point + 1] += ends[point];
    for (uint32_t edge = 0; edge < count; edge++) {
        uint32_t start = edge_start(search, edge), end = edge_end(search, edge);
        search->edges[ends[MIN(start, end)]++] = (half_edge){MAX(start, end), edge};
    }
    for (uint32_t point = 0, first = 0; point < search->points.count; first = ends[point++])
        qsort(search->edges + first, ends[point] - first, sizeof *search->edges, by_point);
    return true;
}

/* Receives all the half-edges between one pair of points. */
typedef void edge_visitor(shell_search *search, const half_edge *edges, size_t count, void *context);

static void visit_edges(shell_search *search, edge_visitor *visit, void *context) {
    const half_edge *edges = search->edges;
    for (uint32_t point = 0, first = 0; point < search->points.count; point++) {
        for (uint32_t next = first; first < search->edge_ends[point]; first = next) {
            while (next < search->edge_ends[point] && edges[next].higher_point == edges[first].higher_point) next++;
            visit(search, edges + first, next - first, context);
        }
    }
}

static uint32_t part_of(const shell_search *search, half_edge edge) {
    return face_of(search, edge.number)->triangle.part;
}

/* Where more than two faces meet, as where two solids touch, only a pair within one part are neighbours. */
static void link_faces(shell_search *search, const half_edge *edges, size_t count, void *context) {
    (void)context;
    for (size_t first = 0, next = 0; first < count; first = next) {
        while (next < count && (count == 2 || part_of(search, edges[next]) == part_of(search, edges[first]))) next++;
        if (next - first != 2) continue;
        uint32_t a = edges[first].number, b = edges[first + 1].number;
        face_of(search, a)->neighbours[a % 3] = b;
        face_of(search, b)->neighbours[b % 3] = a;
    }
}

/* ---- Shells ---- */

/* Lists the faces that edges connect to the first, and marks those that are wound against it. Gives their count. */
static uint32_t flood_fill(shell_search *search, uint32_t first, uint32_t *members) {
    uint32_t count = 1;
    members[0] = first;
    search->faces.items[first].shell = (uint32_t)search->found->shells.count;
    for (uint32_t i = 0; i < count; i++) {
        const face *own = &search->faces.items[members[i]];
        for (int side = 0; side < 3; side++) {
            uint32_t across = own->neighbours[side];
            if (across == NONE || face_of(search, across)->shell != NONE) continue;
            bool runs_alike = edge_start(search, across) == own->points[side];
            face_of(search, across)->triangle.is_reversed = own->triangle.is_reversed != runs_alike;
            face_of(search, across)->shell = own->shell;
            members[count++] = across / 3;
        }
    }
    return count;
}

static dvec3 vector_area_of(const shell_search *search, const face *f) {
    const dvec3 *points = search->points.items;
    return 0.5 * dvec3_cross(points[f->points[1]] - points[f->points[0]], points[f->points[2]] - points[f->points[0]]);
}

/* Room has been reserved for its triangles. */
static bool add_shell(shell_search *search, const uint32_t *members, uint32_t count) {
    face *faces = search->faces.items;
    mesh_shells *found = search->found;
    shell own = {.first = (uint32_t)found->triangles.count, .count = count, .bounds = DBOX_EMPTY};
    for (const uint32_t *member = members; member < members + count; member++) {
        double area = dvec3_length(vector_area_of(search, &faces[*member]));
        own.area += area;
        own.reversed_area += faces[*member].triangle.is_reversed ? area : 0;
        for (int i = 0; i < 3; i++) dbox_grow(&own.bounds, search->points.items[faces[*member].points[i]]);
    }
    bool most_are_reversed = 2 * own.reversed_area > own.area;
    if (most_are_reversed) own.reversed_area = own.area - own.reversed_area;
    for (const uint32_t *member = members; member < members + count; member++) {
        face *f = &faces[*member];
        f->triangle.is_reversed ^= most_are_reversed;
        dvec3 vector_area = vector_area_of(search, f) * (f->triangle.is_reversed ? -1.0 : 1.0);
        own.vector_area += vector_area;
        own.volume += dvec3_dot(vector_area, search->points.items[f->points[0]] - dbox_centre(&own.bounds)) / 3;
        found->triangles.items[found->triangles.count++] = f->triangle;
    }
    return ARRAY_PUSH(found->shells, own);
}

static bool add_shells(shell_search *search) {
    uint32_t *members = array_zeroed(search->faces.count, sizeof *members);
    bool has_memory = members && ARRAY_RESERVE(search->found->triangles, search->faces.count);
    for (uint32_t i = 0; has_memory && i < search->faces.count; i++)
        if (search->faces.items[i].shell == NONE)
            has_memory = add_shell(search, members, flood_fill(search, i, members));
    free(members);
    return has_memory;
}

/* ---- Holes ---- */

/* A surface is a set of faces connected by shared points, and a boundary is such a set of boundary edges. The two sides
 * of a crack form one boundary, whose vector area is zero. Each array has an item per point. */
typedef struct hole_sums {
    uint32_t *surfaces, *boundaries; /* disjoint sets */
    dvec3 *boundary_areas;
    double *areas, *hole_areas; /* of each surface */
} hole_sums;

static void add_boundary_edge(shell_search *search, const half_edge *edges, size_t count, void *context) {
    hole_sums *sums = context;
    uint32_t start = edge_start(search, edges->number), end = edge_end(search, edges->number);
    double excess = 0; /* of half-edges that run from start to end */
    for (size_t i = 0; i < count; i++)
        excess +=
            (edge_start(search, edges[i].number) == start) != face_of(search, edges[i].number)->triangle.is_reversed
                ? 1
                : -1;
    if (excess == 0) return;
    const dvec3 *points = search->points.items;
    sums->boundary_areas[start] += dvec3_cross(points[start] - points[0], points[end] - points[0]) * (0.5 * excess);
    sets_join(sums->boundaries, start, end);
}

static void sum_holes(shell_search *search, hole_sums *sums) {
    const face *faces = search->faces.items, *end = faces + search->faces.count;
    for (const face *f = faces; f < end; f++)
        for (int i = 1; i < 3; i++) sets_join(sums->surfaces, f->points[0], f->points[i]);
    for (const face *f = faces; f < end; f++)
        sums->areas[sets_find(sums->surfaces, f->points[0])] += dvec3_length(vector_area_of(search, f));
    visit_edges(search, add_boundary_edge, sums);
    for (uint32_t point = (uint32_t)search->points.count; point-- > 0;) {
        uint32_t boundary = sets_find(sums->boundaries, point);
        if (boundary != point) sums->boundary_areas[boundary] += sums->boundary_areas[point];
        if (boundary == point)
            sums->hole_areas[sets_find(sums->surfaces, point)] += dvec3_length(sums->boundary_areas[boundary]);
    }
    for (const face *f = faces; f < end; f++) {
        uint32_t surface = sets_find(sums->surfaces, f->points[0]);
        shell *own = &search->found->shells.items[f->shell];
        own->openness = sums->areas[surface] > 0 ? sums->hole_areas[surface] / sums->areas[surface] : 1;
        own->is_closed = own->openness < SMALL_HOLES && dvec3_length(own->vector_area) < SMALL_HOLES * own->area;
    }
}

static bool measure_holes(shell_search *search) {
    if (search->faces.count == 0) return true;
    size_t count = search->points.count;
    hole_sums sums = {sets_create(count), sets_create(count), array_zeroed(count, sizeof(dvec3)),
                      array_zeroed(count, sizeof(double)), array_zeroed(count, sizeof(double))};
    bool has_memory = sums.surfaces && sums.boundaries && sums.boundary_areas && sums.areas && sums.hole_areas;
    if (has_memory) sum_holes(search, &sums);
    free(sums.surfaces);
    free(sums.boundaries);
    free(sums.boundary_areas);
    free(sums.areas);
    free(sums.hole_areas);
    return has_memory;
}

static bool search_mesh(const staging *s, const scene_mesh *mesh, mesh_shells *found) {
    shell_search search = {.s = s, .mesh = mesh, .found = found};
    bool has_memory = weld_faces(&search) && sort_edges(&search);
    if (has_memory) visit_edges(&search, link_faces, NULL);
    has_memory = has_memory && add_shells(&search) && measure_holes(&search);
    free(search.faces.items);
    free(search.points.items);
    free(search.edges);
    free(search.edge_ends);
    return has_memory;
}

/* ---- Through the scene cache ---- */

/* 0 for a mesh that may differ in each pose. */
static uint64_t key_of(const staging *s, const scene_mesh *mesh) {
    uint64_t key = digest_text(0, "shells");
    for (size_t i = 0; i < mesh->parts.count; i++) {
        const mesh_part *part = &mesh->parts.items[i];
        if (!is_solid(part_material(s, part))) continue;
        if (!mesh_part_is_frozen(part)) return 0;
        key = digest_mesh_part(DIGEST_WORDS(key, i), part);
    }
    return key;
}

static bool copy_shells(const mesh_shells *from, mesh_shells *to) {
    return ARRAY_APPEND(to->triangles, from->triangles) && ARRAY_APPEND(to->shells, from->shells);
}

static void destroy_shells(void *shells) {
    mesh_shells_free(shells);
    free(shells);
}

static void keep_shells(cache_client *cache, uint64_t key, const mesh_shells *found) {
    mesh_shells *kept = calloc(1, sizeof *kept);
    if (kept && copy_shells(found, kept))
        cache_add(cache, key, kept, destroy_shells);
    else if (kept)
        destroy_shells(kept);
}

bool find_solid_shells(const staging *s, const scene_mesh *mesh, mesh_shells *found) {
    uint64_t key = s->scene->cache ? key_of(s, mesh) : 0;
    const mesh_shells *known = key ? cache_find(s->scene->cache, key) : NULL;
    if (!(known ? copy_shells(known, found) : search_mesh(s, mesh, found))) return false;
    if (key && !known) keep_shells(s->scene->cache, key, found);
    for (size_t i = 0; i < found->shells.count; i++) {
        shell *own = &found->shells.items[i];
        own->material = part_material(s, &mesh->parts.items[found->triangles.items[own->first].part]);
    }
    return true;
}

void mesh_shells_free(mesh_shells *found) {
    free(found->triangles.items);
    free(found->shells.items);
}
