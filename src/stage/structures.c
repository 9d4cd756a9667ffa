#include "stage/structures.h"

#include "base/disjoint_sets.h"
#include "kernel/math/vector.h"
#include "kernel/sample/hash.h"
#include "scene/defaults.h"
#include "scene/gem.h"
#include "scene/weld.h"
#include "stage/stone_axes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct structure_model {
    uint kind;
    float roughness;
    float spot_irradiance; /* of the studio's spot lamp: see kernel/integrator/structure.h */
    float free_paths;
} models[] = {
    [RUTILE_STRUCTURE_NACRE] = {STRUCTURE_NACRE, .roughness = 0.07f},
    [RUTILE_STRUCTURE_OPAL] = {STRUCTURE_OPAL, .roughness = 0},
    [RUTILE_STRUCTURE_LAMELLAE] = {STRUCTURE_LAMELLAE, .spot_irradiance = 3, .free_paths = 4},
    [RUTILE_STRUCTURE_STAR] = {STRUCTURE_STAR, .spot_irradiance = 5},
    [RUTILE_STRUCTURE_CATS_EYE] = {STRUCTURE_CATS_EYE, .spot_irradiance = 3},
    [RUTILE_STRUCTURE_CLOUDS] = {STRUCTURE_CLOUDS, .roughness = 0.06f, .free_paths = 9},
    [RUTILE_STRUCTURE_VEINS] = {STRUCTURE_VEINS, .roughness = 0.16f},
    [RUTILE_STRUCTURE_FLECKS] = {STRUCTURE_FLECKS, .roughness = 0.1f},
};

/* ---- Materials ---- */

double free_paths_across(const rutile_gem_desc *gem) { return models[gem->structure].free_paths; }

static rutile_material_desc stand_in_for(const rutile_material_desc *authored, const rutile_gem_desc *gem) {
    rutile_material_desc m = default_material;
    m.name = authored->name;
    memcpy(m.base_color, gem->body_color, sizeof gem->body_color);
    m.roughness = models[gem->structure].roughness;
    m.ior = (float)gem_index(gem, 0, D_LINE);
    m.subsurface = gem_is_translucent(gem);
    return m;
}

rutile_status make_stand_in_materials(staging *s) {
    const rutile_material_desc *authored = s->scene->materials.items;
    for (uint32_t i = 0; i < s->scene->materials.count; i++) {
        const rutile_gem_desc *gem = structured_gem(s, i);
        if (!gem) continue;
        if (!s->stand_ins) s->stand_ins = array_copy(authored, s->scene->materials.count, sizeof *authored);
        if (!s->stand_ins) return FAIL_MEMORY(s->error);
        s->stand_ins[i] = stand_in_for(&authored[i], gem);
    }
    return RUTILE_OK;
}

/* ---- Splitting a part into stones ---- */

typedef struct keyed_triangle {
    uint64_t key;
    uint32_t triangle;
} keyed_triangle;

static int by_key(const void *a, const void *b) {
    const keyed_triangle *first = a, *second = b;
    if (first->key != second->key) return first->key < second->key ? -1 : 1;
    return (first->triangle > second->triangle) - (first->triangle < second->triangle);
}

static dvec3 position_of(const staged_scene *staged, uint vertex) {
    return to_dvec3(staged->vertices.items[vertex].position_u.xyz);
}

/* Lists each triangle three times, with its welded edges as keys. False when memory runs out. */
static bool list_edges(const staged_scene *staged, const uvec4 *triangles, uint32_t count, keyed_triangle *edges) {
    dbox bounds = DBOX_EMPTY;
    for (size_t i = 0; i < 3 * (size_t)count; i++) dbox_grow(&bounds, position_of(staged, triangles[i / 3][i % 3]));
    welder w;
    bool has_memory = welder_create(&bounds, 3 * (size_t)count, &w);
    for (uint32_t i = 0; has_memory && i < count; i++) {
        uint64_t corners[3];
        for (int c = 0; c < 3; c++) corners[c] = weld(&w, position_of(staged, triangles[i][c]));
        for (size_t c = 0; c < 3; c++) {
            uint64_t from = corners[c], to = corners[(c + 1) % 3];
            edges[3 * (size_t)i + c] = (keyed_triangle){MIN(from, to) << 32 | MAX(from, to), i};
        }
    }
    welder_free(&w);
    return has_memory;
}

/* Sorts the triangles by stone, and leaves each one's stone as the key of its entry in `list`, which has room for three
 * times as many. Triangles are joined by edges, so two pearls that touch at a point stay apart. */
static bool sort_by_stone(const staged_scene *staged, uvec4 *triangles, uint32_t count, keyed_triangle *list) {
    uint32_t *stones = sets_create(count);
    uvec4 *unsorted = array_copy(triangles, count, sizeof *triangles);
    bool has_memory = stones && unsorted && list_edges(staged, triangles, count, list);
    if (has_memory) {
        qsort(list, 3 * (size_t)count, sizeof *list, by_key);
        for (size_t i = 1; i < 3 * (size_t)count; i++)
            if (list[i].key == list[i - 1].key && list[i].key >> 32 != (uint32_t)list[i].key)
                sets_join(stones, list[i].triangle, list[i - 1].triangle);
        for (uint32_t i = 0; i < count; i++) list[i] = (keyed_triangle){sets_find(stones, i), i};
        qsort(list, count, sizeof *list, by_key);
        for (uint32_t i = 0; i < count; i++) triangles[i] = unsorted[list[i].triangle];
    }
    free(stones);
    free(unsorted);
    return has_memory;
}

/* ---- Structures ---- */

/* The vector that `m` maps to `vector`. */
static vec4 inverse_image(const affine *m, dvec3 vector) {
    return to_vec4((dvec3){dvec3_dot(dvec3_cross(m->y, m->z), vector), dvec3_dot(dvec3_cross(m->z, m->x), vector),
                           dvec3_dot(dvec3_cross(m->x, m->y), vector)} /
                   affine_determinant(m));
}

/* Gives the last part a structure. Its seed is its number, so that no two stones have the same pattern. */
static bool add_structure(staging *s, const stone_axes *stone, const affine *to_world) {
    staged_scene *staged = s->staged;
    part_data *part = &staged->parts.items[staged->parts.count - 1];
    const rutile_gem_desc *gem = &s->scene->gems.items[s->scene->materials.items[part->material].gem];
    double half_width = fmax(stone->half_width, 1e-15);
    structure_data data = {
        .centre = inverse_image(to_world, stone->centre - to_world->origin),
        .axis = inverse_image(to_world, stone->axis * half_width),
        .along = inverse_image(to_world, stone->along * half_width),
        .effect_color = with_w(vec3_from(gem->effect_color), 0),
        .spot_irradiance =
            sky_is_studio(s->studio) && !has_independent_light(s) ? models[gem->structure].spot_irradiance : 0,
        .kind = models[gem->structure].kind,
        .seed = hash((uint)staged->structures.count),
    };
    part->structure = (uint)staged->structures.count;
    part->colors = NONE;
    staged->job.features |= FEATURE_STRUCTURES;
    return ARRAY_PUSH(staged->structures, data);
}

/* Replaces the last part with one for each stone. They share its vertices. */
static bool add_stones(staging *s, const affine *to_world, dvec3 up, const keyed_triangle *list, uint32_t count) {
    staged_scene *staged = s->staged;
    part_data whole = staged->parts.items[--staged->parts.count];
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && list[end].key == list[first].key; end++)
            staged->triangles.items[whole.first_triangle + end].w = (uint)staged->parts.count;
        part_data part = whole;
        part.first_triangle += first;
        stone_axes stone =
            stone_axes_of_triangles(staged, (triangle_range){part.first_triangle, end - first}, to_world, up);
        if (!ARRAY_PUSH(staged->parts, part) || !add_structure(s, &stone, to_world)) return false;
    }
    return true;
}

rutile_status stage_structures(staging *s, const affine *to_world, dvec3 up) {
    staged_scene *staged = s->staged;
    const part_data *part = &staged->parts.items[staged->parts.count - 1];
    uint32_t count = (uint32_t)staged->triangles.count - part->first_triangle;
    if (!structured_gem(s, part->material) || count == 0) return RUTILE_OK;
    uvec4 *triangles = staged->triangles.items + part->first_triangle;
    if (triangles[0].x == NONE) {
        dvec3 half = to_dvec3(staged->shapes.items[triangles[0].y].half_size.xyz);
        stone_axes stone = stone_axes_of_box(
            &(affine){to_world->x * half.x, to_world->y * half.y, to_world->z * half.z, to_world->origin});
        return add_structure(s, &stone, to_world) ? RUTILE_OK : FAIL_MEMORY(s->error);
    }
    keyed_triangle *list = array_zeroed(3 * (size_t)count, sizeof *list);
    bool has_memory =
        list && sort_by_stone(staged, triangles, count, list) && add_stones(s, to_world, dvec3_unit(up), list, count);
    free(list);
    return has_memory ? RUTILE_OK : FAIL_MEMORY(s->error);
}

/* True if the transforms differ only by a rigid motion and, if `may_scale`, a uniform scale. */
static bool have_same_shape(const affine *a, const affine *b, bool may_scale) {
    const dvec3 first[] = {a->x, a->y, a->z}, second[] = {b->x, b->y, b->z};
    double size = dvec3_dot(a->x, a->x), scale = may_scale ? size / dvec3_dot(b->x, b->x) : 1;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j <= i; j++)
            if (fabs(dvec3_dot(first[i], first[j]) - scale * dvec3_dot(second[i], second[j])) > 1e-3 * size)
                return false;
    return true;
}

bool structures_fit_both(const staging *s, const placed_mesh *measured, const placed_mesh *other) {
    for (size_t i = 0; i < other->mesh->parts.count; i++) {
        const rutile_gem_desc *gem = structured_gem(s, other->mesh->parts.items[i].material);
        if (gem && !have_same_shape(&measured->to_world, &other->to_world, !gem_is_translucent(gem))) return false;
    }
    return true;
}
