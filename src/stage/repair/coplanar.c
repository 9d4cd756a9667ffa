/* Removes z-fighting. Where two faces are coplanar, rounding decides which one a ray hits. So an island is offset along
 * its normals, by an invisible amount, if it is a decal on a larger island or lies back to back with another face. Both
 * cases are found by testing each island's sample points against all triangles. */
#include "scene/digests.h"
#include "stage/repair/islands.h"
#include "stage/repair/point_tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Faces are coplanar within COPLANAR_SHARE of the subject's size, where that size counts as at most ISLAND_SIZES times
 * the island's. They are separated by half of that tolerance, which is several times the error of a hit. */
#define COPLANAR_SHARE 2e-5
#define ISLAND_SIZES 500
#define PARALLEL_COSINE 0.999
#define CLOSED_SHARE 0.05 /* an island is closed if its vector area is below this fraction of its area */

/* Triangles are culled in runs, by each run's bounding box. The two limits bound the time: on the triangles of repeated
 * instances, and on sample-triangle tests. */
enum { RUN_TRIANGLES = 32, MAX_REPEATED_TRIANGLES = 4000000, MAX_TESTS = 20000000 };

enum { MAX_LAYERS = 16 }; /* of stacked decals */

/* For one sample: the highest-ranked island beneath it that faces the same way. A `gap` of 0 means none. */
typedef struct decal {
    uint32_t island, beneath;
    uint64_t rank; /* of the island */
    double gap;
} decal;

/* For one sample: the island that lies back to back with it. A `gap` of 0 means none. */
typedef struct backing {
    double gap;
    uint32_t island;
} backing;

typedef struct coplanar_search {
    repair_context *r;
    island_map map;
    point_tree tree;
    double tolerance;
    decal *decals;     /* for each sample */
    backing *backings; /* for each sample */
    double *offsets;   /* for each island, along its normals */
    size_t tests;
    struct {
        world_triangle corners;
        uint32_t island;
        double rounding; /* the rounding error of its vertices, in world space */
    } triangle;          /* that is being tested */
} coplanar_search;

/* Of two islands that face the same way, the higher rank goes on top: one with alpha, else the smaller, else the later.
 * Areas are rounded, so that two copies have equal areas. */
static uint64_t rank_of(const island_map *map, uint32_t index) {
    const island *own = &map->islands.items[index];
    uint64_t has_alpha = own->material->alpha_mode != RUTILE_ALPHA_OPAQUE;
    return has_alpha << 63 | (uint64_t)(~(float_bits((float)own->area) + 0x4000) >> 15) << 32 | index;
}

/* A solid must stay watertight. */
static bool can_be_offset(const rutile_material_desc *m) { return !is_solid(m) && !is_optic(m) && !m->catcher; }

static bool triangle_contains(const world_triangle *t, dvec3 normal, dvec3 point) {
    return dvec3_dot(normal, dvec3_cross(t->b - t->a, point - t->a)) >= 0 &&
           dvec3_dot(normal, dvec3_cross(t->c - t->b, point - t->b)) >= 0 &&
           dvec3_dot(normal, dvec3_cross(t->a - t->c, point - t->c)) >= 0;
}

static double largest_coordinate(dvec3 a) { return MAX(MAX(fabs(a.x), fabs(a.y)), fabs(a.z)); }

/* Twice the kernel's ray offset, which grows with the triangle's coordinates along its normal. */
static double clearance_above(const world_triangle *t, dvec3 normal, dvec3 centre) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += fabs(normal[axis]) * largest_coordinate((dvec3){t->a[axis], t->b[axis], t->c[axis]} - centre[axis]);
    return sum * 0x1p-19;
}

static bool test_sample(void *context, const tree_point *point) {
    coplanar_search *search = context;
    const island_sample *sample = &search->map.samples.items[point->number];
    const island *own = &search->map.islands.items[sample->island];
    const world_triangle *t = &search->triangle.corners;
    dvec3 normal = dvec3_unit(world_triangle_cross(t));
    double cosine = dvec3_dot(normal, sample->normal), height = dvec3_dot(normal, sample->position - t->a);
    double tolerance = MIN(search->tolerance, COPLANAR_SHARE * ISLAND_SIZES * sqrt(own->area));
    if (fabs(cosine) > PARALLEL_COSINE && fabs(height) <= tolerance + search->triangle.rounding &&
        triangle_contains(t, normal, sample->position)) {
        double gap = fabs(height) + 0.5 * tolerance + 2 * search->triangle.rounding +
                     clearance_above(t, normal, search->r->s->centre);
        decal found = {sample->island, search->triangle.island, rank_of(&search->map, sample->island), gap};
        /* Two faces of thin glass would tint twice. */
        if (cosine < 0 && own->material->transmission == 0 && gap > search->backings[point->number].gap)
            search->backings[point->number] = (backing){gap, search->triangle.island};
        decal *known = &search->decals[point->number];
        uint64_t lower_rank = rank_of(&search->map, found.beneath);
        if (cosine > 0 && lower_rank < found.rank &&
            (known->gap == 0 || lower_rank > rank_of(&search->map, known->beneath)))
            *known = found;
    }
    return ++search->tests < MAX_TESTS;
}

static dbox padded(dbox box, double margin) { return (dbox){box.low - margin, box.high + margin}; }

static bool contains_sample(const coplanar_search *search, const dbox *box, double rounding) {
    dbox wider = padded(*box, search->tolerance + rounding);
    return !point_tree_search(&search->tree, &wider, NULL, NULL);
}

/* False once the search must end. */
static bool test_run(coplanar_search *search, const mesh_part *part, size_t first, const affine *to_world,
                     const part_islands *islands) {
    size_t end = MIN(first + RUN_TRIANGLES, part->triangle_count);
    dbox own = DBOX_EMPTY, bounds = DBOX_EMPTY;
    for (size_t corner = 3 * first; corner < 3 * end; corner++) dbox_grow(&own, part_corner(part, corner));
    dbox_join_transformed(&bounds, &own, to_world);
    dvec3 extent = __builtin_elementwise_max(-own.low, own.high) * 0x1p-23;
    dvec3 roundings[] = {to_world->x * extent.x, to_world->y * extent.y, to_world->z * extent.z};
    double rounding =
        largest_coordinate(roundings[0]) + largest_coordinate(roundings[1]) + largest_coordinate(roundings[2]);
    if (!contains_sample(search, &bounds, rounding)) return true;
    /* Along a triangle's normal the rounding is at most sqrt(3) times as large. */
    bounds = padded(bounds, 2 * (search->tolerance + rounding));
    point_selection nearby;
    point_tree_select(&search->tree, &bounds, &nearby);
    for (size_t i = first; i < end; i++) {
        world_triangle t = search->triangle.corners = world_triangle_of(part, i, to_world);
        dvec3 normal = dvec3_unit(world_triangle_cross(&t));
        search->triangle.island = island_of(islands, part->indices[3 * i]);
        search->triangle.rounding = 0;
        for (int axis = 0; axis < 3; axis++) search->triangle.rounding += fabs(dvec3_dot(normal, roundings[axis]));
        dbox box = {t.a, t.a};
        dbox_grow(&box, t.b);
        dbox_grow(&box, t.c);
        box = padded(box, search->tolerance + search->triangle.rounding);
        if (!point_selection_search(&nearby, &box, test_sample, search)) return false;
    }
    return true;
}

static void test_triangles(coplanar_search *search) {
    const scene_layout *layout = &search->r->s->layout;
    size_t repeated = 0;
    for (size_t index = 0; index < layout->meshes.count; index++) {
        const placed_mesh *placed = &layout->meshes.items[index];
        const mesh_repair *source = &search->r->meshes[placed->mesh_index];
        const scene_mesh *mesh = repaired_mesh(source);
        if (!contains_sample(search, &placed->bounds, 0)) continue;
        if (placed != source->first && (repeated += mesh_triangle_count(mesh)) > MAX_REPEATED_TRIANGLES) continue;
        for (size_t part = 0; part < mesh->parts.count; part++)
            for (size_t first = 0; first < mesh->parts.items[part].triangle_count; first += RUN_TRIANGLES)
                if (!test_run(search, &mesh->parts.items[part], first, &placed->to_world,
                              &search->map.meshes[placed->mesh_index][part]))
                    return;
    }
}

static int by_rank(const void *a, const void *b) {
    const decal *first = a, *second = b;
    return (first->rank > second->rank) - (first->rank < second->rank);
}

static bool is_closed(const island *own) { return dvec3_length(own->vector_area) < CLOSED_SHARE * own->area; }

/* An island counts as back to back only if most of its samples are, so a box standing on a floor does not. If it is
 * open and lies on a closed body that is mostly uncovered, it is a decal with reversed winding, and is offset
 * backwards. Each decal is then offset above whatever lies beneath it, which may be another decal. */
static bool compute_offsets(coplanar_search *search) {
    const island_map *map = &search->map;
    uint32_t *backed = array_zeroed(map->islands.count, sizeof *backed);
    if (!backed) return false;
    for (size_t i = 0; i < map->samples.count; i++) backed[map->samples.items[i].island] += search->backings[i].gap > 0;
    for (size_t i = 0; i < map->samples.count; i++) {
        uint32_t own = map->samples.items[i].island;
        backing behind = search->backings[i];
        const island *upper = &map->islands.items[own], *lower = &map->islands.items[behind.island];
        if (2 * backed[own] <= upper->sample_count || behind.gap <= fabs(search->offsets[own])) continue;
        bool is_reversed_decal = upper->material->double_sided && !is_closed(upper) && is_closed(lower) &&
                                 2 * backed[behind.island] <= lower->sample_count;
        search->offsets[own] = is_reversed_decal ? -behind.gap : behind.gap;
    }
    free(backed);
    qsort(search->decals, map->samples.count, sizeof(decal), by_rank);
    for (const decal *own = search->decals; own < search->decals + map->samples.count; own++) {
        double *offset = &search->offsets[own->island], beneath = search->offsets[own->beneath],
               most = MAX_LAYERS * own->gap;
        if (own->gap > 0)
            *offset = *offset < 0 ? MIN(*offset, MAX(beneath - own->gap, -most))
                                  : MAX(*offset, MIN(beneath + own->gap, most));
    }
    return true;
}

static bool has_offset(const coplanar_search *search, const mesh_part *part, const part_islands *islands) {
    for (uint32_t i = 0; i < (islands->of_vertex ? part->vertex_count : 1); i++)
        if (search->offsets[island_of(islands, i)] != 0) return true;
    return false;
}

/* Each vertex moves along the mean normal of its own triangles. */
static bool offset_part(const coplanar_search *search, mesh_repair *mesh, size_t index, const part_islands *islands) {
    const mesh_part *part = &mesh->first->mesh->parts.items[index];
    double volume_scale = fabs(affine_determinant(&mesh->first->to_world));
    if (volume_scale == 0 || !has_offset(search, part, islands)) return true;
    float *positions = editable_positions(search->r->s, mesh, index);
    dvec3 *normals = positions ? array_zeroed(part->vertex_count, sizeof *normals) : NULL;
    if (!normals) return false;
    for (size_t i = 0; i < part->triangle_count; i++) {
        world_triangle t = world_triangle_of(part, i, &AFFINE_IDENTITY);
        for (size_t corner = 3 * i; corner < 3 * i + 3; corner++)
            normals[part->indices[corner]] += world_triangle_cross(&t);
    }
    affine for_normals = affine_for_normals(&mesh->first->to_world);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        dvec3 normal = dvec3_unit(normals[i]);
        double in_mesh =
            search->offsets[island_of(islands, i)] * dvec3_length(affine_vector(&for_normals, normal)) / volume_scale;
        dvec3_store(dvec3_from(positions + 3 * (size_t)i) + normal * in_mesh, positions + 3 * (size_t)i);
    }
    free(normals);
    return true;
}

static bool find_and_offset(coplanar_search *search) {
    island_map *map = &search->map;
    if (!find_islands(search->r, map)) return false;
    for (uint32_t i = 0; i < map->samples.count; i++)
        if (can_be_offset(map->islands.items[map->samples.items[i].island].material) &&
            !ARRAY_PUSH(search->tree.points, (tree_point){map->samples.items[i].position, .number = i}))
            return false;
    search->backings = arena_allocate(&map->memory, map->samples.count, sizeof(backing));
    search->decals = arena_allocate(&map->memory, map->samples.count, sizeof(decal));
    search->offsets = arena_allocate(&map->memory, map->islands.count, sizeof(double));
    if (!search->backings || !search->decals || !search->offsets || !point_tree_build(&search->tree)) return false;
    test_triangles(search);
    if (!compute_offsets(search)) return false;
    for (size_t i = 0; i < search->r->s->layout.mesh_count; i++) {
        mesh_repair *mesh = &search->r->meshes[i];
        for (size_t part = 0; mesh->first && part < mesh->first->mesh->parts.count; part++)
            if (!offset_part(search, mesh, part, &map->meshes[i][part])) return false;
    }
    return true;
}

/* If all faces look alike, as in a scan or an STL, it does not matter which of two is met. */
static bool faces_differ(const staging *s) {
    const mesh_part *first = NULL;
    for (size_t i = 0; i < s->layout.meshes.count; i++) {
        const scene_mesh *mesh = s->layout.meshes.items[i].mesh;
        for (const mesh_part *part = mesh->parts.items;
             mesh != &s->floor && part < mesh->parts.items + mesh->parts.count; part++) {
            if (!first) first = part;
            if (part->material != first->material || part->uvs[0] || part->colors) return true;
        }
    }
    return false;
}

/* ---- Through the scene cache ---- */

static uint64_t key_of(const coplanar_search *search) {
    const staging *s = search->r->s;
    const placed_mesh *placements = s->layout.meshes.items;
    uint64_t key = digest_point(DIGEST_NUMBERS(s->layout.digest, search->tolerance), s->centre);
    for (const placed_mesh *placed = placements; placed < placements + s->layout.meshes.count; placed++)
        key = DIGEST_WORDS(key, (uint64_t)(search->r->meshes[placed->mesh_index].first - placements));
    for (size_t placement = 0; placement < s->layout.meshes.count; placement++) {
        const mesh_repair *mesh = first_placed_at(search->r, placement);
        if (!mesh) continue;
        key = digest_affine(digest_mesh(key, repaired_mesh(mesh)), &mesh->first->to_world);
        for (size_t i = 0; i < mesh->first->mesh->parts.count; i++) {
            const rutile_material_desc *m = part_material(s, &mesh->first->mesh->parts.items[i]);
            key = DIGEST_WORDS(key, can_be_offset(m), m->alpha_mode != RUTILE_ALPHA_OPAQUE, m->transmission == 0,
                               m->double_sided);
        }
    }
    return key;
}

/* The result is kept as a list of numbers. For each part it has 0, or 1 and the new positions. */
static void remember_positions(const repair_context *r, uint64_t key) {
    ARRAY(float) list = {0};
    bool has_memory = true;
    for (size_t placement = 0; placement < r->s->layout.meshes.count; placement++) {
        const mesh_repair *mesh = first_placed_at(r, placement);
        for (size_t i = 0; has_memory && mesh && i < mesh->first->mesh->parts.count; i++) {
            const mesh_part *part = &repaired_mesh(mesh)->parts.items[i];
            bool is_moved = part->positions != mesh->first->mesh->parts.items[i].positions;
            has_memory = ARRAY_PUSH(list, is_moved);
            for (size_t k = 0; has_memory && is_moved && k < 3 * (size_t)part->vertex_count; k++)
                has_memory = ARRAY_PUSH(list, part->positions[k]);
        }
    }
    if (has_memory) cache_remember(r->s->layout.cache, "coplanar faces", key, list.items, list.count * sizeof(float));
    free(list.items);
}

static bool restore_positions(repair_context *r, const float *list) {
    for (size_t placement = 0; placement < r->s->layout.meshes.count; placement++) {
        mesh_repair *mesh = first_placed_at(r, placement);
        for (size_t i = 0; mesh && i < mesh->first->mesh->parts.count; i++) {
            if (*list++ == 0) continue;
            size_t count = 3 * (size_t)mesh->first->mesh->parts.items[i].vertex_count;
            float *positions = editable_positions(r->s, mesh, i);
            if (!positions) return false;
            memcpy(positions, list, count * sizeof *list);
            list += count;
        }
    }
    return true;
}

bool separate_coplanar_faces(repair_context *r) {
    if (!faces_differ(r->s)) return true;
    coplanar_search search = {r, .tolerance = COPLANAR_SHARE * dvec3_length(r->s->subject.high - r->s->subject.low)};
    cache_client *cache = r->s->layout.cache;
    uint64_t key = cache ? key_of(&search) : 0;
    float *known = cache_recall_allocated(cache, "coplanar faces", key);
    bool has_memory = known ? restore_positions(r, known) : find_and_offset(&search);
    if (has_memory && cache && !known) remember_positions(r, key);
    free(known);
    island_map_free(&search.map);
    point_tree_free(&search.tree);
    return has_memory;
}
