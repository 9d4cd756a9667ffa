/* Finds a scene's parts: decides which wholes to divide into shells, and runs the other steps. */
#include "base/error.h"
#include "scene/digests.h"
#include "scene/layout.h"
#include "scene/material.h"
#include "scene/part_steps.h"

#include <stdlib.h>
#include <string.h>

#define OPEN_SHARE 0.01 /* of a part's area, that its holes must exceed */

/* Instances cost a file nothing, so a forest may have more of these than can be searched. */
enum { MAX_INSTANCED_SHELLS = 200000, MAX_INSTANCED_TRIANGLES = 50000000 };

typedef struct part_finder {
    const rutile_scene *scene;
    part_list *parts;
    bool only_named_stones;
    whole_list wholes;
    size_t first, end;      /* the wholes of the section that is being searched */
    uint64_t *mesh_digests; /* with a cache: of each mesh, or 0 until it is needed */
} part_finder;

const mesh_part *part_source(const rutile_scene *scene, const scene_part *part) {
    return &scene->meshes.items[scene->nodes.items[part->node].mesh].parts.items[part->slot];
}

static void measure_part(const rutile_scene *scene, scene_part *part) {
    const mesh_part *source = part_source(scene, part);
    dvec3 vector_area = 0;
    for (size_t i = 0; i < part->triangle_count; i++) {
        dvec3 corners[3];
        dbox box = placed_triangle(source, part->triangles[i], part->to_world, corners);
        dbox_join(&part->bounds, &box);
        dvec3 own = 0.5 * dvec3_cross(corners[1] - corners[0], corners[2] - corners[0]);
        part->area += dvec3_length(own);
        vector_area += own;
    }
    part->is_open = dvec3_length(vector_area) > OPEN_SHARE * part->area;
}

static bool add_part(const part_finder *f, scene_part part) {
    if (part.may_be_stone || !f->only_named_stones) measure_part(f->scene, &part);
    part.first_piece = f->parts->all.count;
    part.total_triangles = part_source(f->scene, &part)->stone.file_triangles ?: part.triangle_count;
    return ARRAY_PUSH(f->parts->all, part);
}

static bool is_declared_stone(const rutile_scene *scene, const scene_part *whole) {
    const rutile_material_desc *material = scene_material(scene, whole->material);
    return material->gem != RUTILE_NONE || (may_name_stone(whole->meaning) && !material_has_color_texture(material));
}

/* True if the file gives the whole no name of its own and no neighbour. */
static bool is_undivided(const rutile_scene *scene, const scene_part *whole) {
    const scene_mesh *mesh = &scene->meshes.items[scene->nodes.items[whole->node].mesh];
    return (mesh->is_soup || whole->is_in_only_mesh) && mesh->parts.count == 1 &&
           whole->triangle_count == mesh->parts.items[0].triangle_count;
}

/* Where a file declares its stones, what it declares to be metal is not searched for more. */
static void choose_wholes_to_search(const part_finder *f) {
    const rutile_scene *scene = f->scene;
    scene_part *all = f->wholes.all.items + f->first, *end = f->wholes.all.items + f->end;
    bool declares_stones = false;
    for (const scene_part *whole = all; whole < end; whole++) declares_stones |= is_declared_stone(scene, whole);
    for (scene_part *whole = all; whole < end; whole++) {
        bool is_ruled_out =
            whole->meaning.kind == NAME_OF_OTHER || (declares_stones && part_is_declared_metal(scene, whole));
        whole->may_be_stone = whole->triangle_count > 0 && !part_is_mended_stone(part_source(scene, whole)) &&
                              (is_declared_stone(scene, whole) || !(f->only_named_stones || is_ruled_out));
    }
}

/* Of too many instances, only those that are plainly one stone each are searched. */
static bool limit_instances(const part_finder *f) {
    scene_part *all = f->wholes.all.items + f->first, *end = f->wholes.all.items + f->end;
    size_t shell_count = 0, triangle_count = 0;
    for (const scene_part *whole = all; whole < end; whole++) {
        if (!whole->is_instance || !whole->may_be_stone) continue;
        const shell_list *shells = shells_of(f->scene, whole, &f->parts->memory);
        if (!shells) return false;
        shell_count += shells->count - 1;
        triangle_count += whole->triangle_count;
    }
    if (shell_count <= MAX_INSTANCED_SHELLS && triangle_count <= MAX_INSTANCED_TRIANGLES) return true;
    for (scene_part *whole = all; whole < end; whole++) {
        if (!whole->is_instance || !whole->may_be_stone) continue;
        const shell_list *shells = shells_of(f->scene, whole, &f->parts->memory);
        if (!shells) return false;
        whole->may_be_stone = shells->count == 1 && (whole->meaning.kind == NAME_OF_STONE ||
                                                     scene_material(f->scene, whole->material)->gem != RUTILE_NONE);
    }
    return true;
}

static bool divide_wholes(const part_finder *f) {
    const rutile_scene *scene = f->scene;
    for (size_t i = f->first; i < f->end; i++) {
        scene_part part = f->wholes.all.items[i];
        if (!part.may_be_stone &&
            (f->only_named_stones || part.triangle_count == 0 || !is_undivided(f->scene, &part))) {
            if (!add_part(f, part)) return false;
            continue;
        }
        const shell_list *shells = shells_of(scene, &part, &f->parts->memory);
        for (uint32_t shell = 0, start = 0; shells && shell < shells->count; start = shells->ends[shell++]) {
            part.triangles = shells->triangles + start;
            part.triangle_count = shells->ends[shell] - start;
            if (!add_part(f, part)) return false;
        }
        if (!shells) return false;
    }
    return true;
}

/* Makes one part again of each whole that holds no stone and no piece of one, unless the file has no other
 * division. */
static bool rejoin_wholes(const part_finder *f) {
    scene_part *all = f->parts->all.items;
    size_t kept = 0, *moved_to = array_zeroed(f->parts->all.count, sizeof *moved_to);
    for (size_t start = 0, end; moved_to && start < f->parts->all.count; start = end) {
        end = end_of_whole(f->parts, start);
        const scene_part *whole = &f->wholes.all.items[all[start].whole];
        bool stays_divided = is_undivided(f->scene, whole);
        for (size_t i = start; i < end; i++)
            stays_divided |= all[i].evidence != NOT_A_STONE || all[i].first_piece != i || all[i].next_piece > 0;
        for (size_t i = start + 1; i < end && !stays_divided; i++) {
            all[start].area += all[i].area;
            dbox_join(&all[start].bounds, &all[i].bounds);
            all[start].triangles = whole->triangles;
            all[start].total_triangles = all[start].triangle_count = whole->triangle_count;
            all[start].shape = (stone_shape){0};
        }
        for (size_t i = start; i < (stays_divided ? end : start + 1); i++) {
            moved_to[i] = kept;
            all[kept++] = all[i];
        }
    }
    for (size_t i = 0; moved_to && i < kept; i++) {
        all[i].first_piece = moved_to[all[i].first_piece];
        all[i].next_piece = moved_to[all[i].next_piece];
    }
    f->parts->all.count = kept;
    free(moved_to);
    return moved_to;
}

static bool divide_and_measure(const part_finder *f) {
    return limit_instances(f) && divide_wholes(f) && parts_measure_shapes(f->scene, f->parts);
}

/* ---- Through the scene cache ---- */

/* All that divide_and_measure reads. */
static uint64_t key_of(const part_finder *f) {
    uint64_t key = DIGEST_WORDS(digest_text(0, "parts"), f->only_named_stones);
    for (size_t i = f->first; i < f->end; i++) {
        const scene_part *whole = &f->wholes.all.items[i];
        const rutile_material_desc *material = scene_material(f->scene, whole->material);
        rutile_id mesh = f->scene->nodes.items[whole->node].mesh;
        if (f->mesh_digests[mesh] == 0) f->mesh_digests[mesh] = digest_mesh(0, &f->scene->meshes.items[mesh]);
        key = digest_affine(DIGEST_WORDS(key, f->mesh_digests[mesh]), whole->to_world);
        key = DIGEST_WORDS(key, whole->slot, whole->may_be_stone, whole->is_instance, is_undivided(f->scene, whole),
                           whole->meaning.kind, material_is_clear(material), material->gem != RUTILE_NONE);
    }
    return key;
}

static void destroy_parts(void *parts) {
    parts_free(parts);
    free(parts);
}

/* Of the kept parts only the measures stay valid, and the triangles of shells. Other parts have no triangles. Wholes
 * count from the section's first. */
static const part_list *find_or_add_measures(const part_finder *f) {
    uint64_t key = key_of(f);
    const part_list *known = cache_find(f->scene->cache, key);
    if (known) return known;
    part_finder own = *f;
    if (!(own.parts = calloc(1, sizeof *own.parts))) return NULL;
    if (!divide_and_measure(&own)) {
        destroy_parts(own.parts);
        return NULL;
    }
    for (size_t i = 0; i < own.parts->all.count; i++) {
        scene_part *part = &own.parts->all.items[i];
        if (part->triangles == f->wholes.all.items[part->whole].triangles) part->triangles = NULL;
        part->whole -= f->first;
    }
    return cache_add(f->scene->cache, key, own.parts, destroy_parts) ? own.parts : NULL;
}

static bool divide_and_recall(const part_finder *f) {
    const part_list *known = find_or_add_measures(f);
    if (!known || !ARRAY_RESERVE(f->parts->all, known->all.count)) return false;
    for (size_t i = 0; i < known->all.count; i++) {
        const scene_part *measured = &known->all.items[i];
        scene_part part = f->wholes.all.items[f->first + measured->whole];
        part.triangles = measured->triangles ?: part.triangles;
        part.triangle_count = measured->triangle_count;
        part.total_triangles = measured->total_triangles;
        part.area = measured->area;
        part.bounds = measured->bounds;
        part.is_open = measured->is_open;
        part.may_be_stone = measured->may_be_stone;
        part.shape = measured->shape;
        part.first_piece = measured->first_piece;
        part.next_piece = measured->next_piece;
        f->parts->all.items[f->parts->all.count++] = part;
    }
    return true;
}

/* ---- The search ---- */

static bool search_section(const part_finder *f) {
    choose_wholes_to_search(f);
    if (!(f->scene->cache ? divide_and_recall(f) : divide_and_measure(f))) return false;
    parts_give_roles(f->scene, f->parts);
    return rejoin_wholes(f);
}

/* The steps see only the parts of one section, which are then put after those of the earlier sections. */
static bool add_section(const part_finder *f) {
    part_list *parts = f->parts;
    if (parts->all.count == 0) return search_section(f);
    __typeof__(parts->all) earlier = parts->all;
    memset(&parts->all, 0, sizeof parts->all);
    bool is_done = search_section(f) && ARRAY_RESERVE(earlier, parts->all.count);
    for (size_t i = 0, offset = earlier.count; is_done && i < parts->all.count; i++) {
        scene_part part = parts->all.items[i];
        part.first_piece += offset;
        if (part.next_piece > 0) part.next_piece += offset;
        earlier.items[earlier.count++] = part;
    }
    free(parts->all.items);
    parts->all = earlier;
    return is_done;
}

static rutile_status find(const rutile_scene *scene, bool only_named_stones, part_list *parts, rutile_error *error) {
    *parts = (part_list){0};
    part_finder f = {scene, parts, .only_named_stones = only_named_stones};
    if (scene->cache && !(f.mesh_digests = arena_allocate(&parts->memory, scene->meshes.count, sizeof(uint64_t))))
        return FAIL_MEMORY(error);
    bool is_done = list_wholes(scene, only_named_stones, &parts->memory, &f.wholes);
    const scene_part *wholes = f.wholes.all.items;
    for (; is_done && f.first < f.wholes.all.count; f.first = f.end) {
        while (f.end < f.wholes.all.count && wholes[f.end].section == wholes[f.first].section) f.end++;
        is_done = add_section(&f);
    }
    if (is_done && parts->all.count > 0) is_done = parts_give_names(parts);
    free(f.wholes.all.items);
    return is_done ? RUTILE_OK : FAIL_MEMORY(error);
}

rutile_status parts_find(const rutile_scene *scene, part_list *parts, rutile_error *error) {
    return find(scene, false, parts, error);
}

rutile_status parts_find_named_stones(const rutile_scene *scene, part_list *parts, rutile_error *error) {
    return find(scene, true, parts, error);
}

void parts_free(part_list *parts) {
    free(parts->all.items);
    arena_free(&parts->memory);
}
