/* Gives parts other materials, or hides them. A node gets a new mesh, since other nodes may share its old one. */
#include "base/error.h"
#include "scene/defaults.h"
#include "scene/digests.h"
#include "scene/material.h"
#include "scene/stone_mending.h"
#include "scene/variants.h"

#include <stdlib.h>
#include <string.h>

/* The parts of one node, and what each is given. */
typedef struct node_change {
    const scene_part *parts;
    const rutile_id *materials;
    const bool *is_mended;
    size_t count;
} node_change;

static bool keeps_colors(const node_change *change, size_t index) {
    return change->materials[index] == PART_UNCHANGED || change->parts[index].keeps_colors;
}

/* ---- Where each mesh_part keeps all of its triangles, the new mesh is an alias ---- */

static bool keeps_triangles(const node_change *change) {
    for (size_t i = 0; i < change->count; i++)
        if (change->materials[i] == PART_HIDDEN || change->is_mended[i] ||
            (i > 0 && change->parts[i].slot == change->parts[i - 1].slot &&
             change->materials[i] != change->materials[i - 1]))
            return false;
    return true;
}

static rutile_status make_alias(rutile_scene *scene, const node_change *change, arena *memory, rutile_id *mesh,
                                rutile_error *error) {
    size_t slots = scene->meshes.items[*mesh].parts.count;
    rutile_id *key = arena_allocate(memory, slots + 1, sizeof *key);
    if (!key) return FAIL_MEMORY(error);
    for (size_t i = 0; i < slots; i++) key[i] = PART_UNCHANGED;
    for (size_t i = 0; i < change->count; i++) key[change->parts[i].slot] = change->materials[i];
    key[slots] = *mesh;
    rutile_id *alias = arena_memo(memory, MEMO_MESH_ALIAS, key, (slots + 1) * sizeof *key, sizeof *alias);
    if (!alias) return FAIL_MEMORY(error);
    if (*alias == 0) { /* an alias is never the first mesh */
        TRY(scene_add_mesh_alias(scene, *mesh, key, slots, alias, error));
        mesh_part *parts = scene->meshes.items[*alias].parts.items;
        for (size_t i = 0; i < slots; i++)
            if (key[i] == PART_UNCHANGED) parts[i].material = scene->meshes.items[*mesh].parts.items[i].material;
        for (size_t i = 0; i < change->count; i++)
            if (!keeps_colors(change, i)) parts[change->parts[i].slot].colors = NULL;
    }
    *mesh = *alias;
    return RUTILE_OK;
}

/* ---- Otherwise it is a copy, in which each part is a group and so keeps its name ---- */

/* The vertices of a mesh_part that some of its triangles use. */
typedef struct vertex_choice {
    uint32_t *vertices, count;
    bool has_failed;
} vertex_choice;

static void *gather(vertex_choice *choice, const void *values, size_t size) {
    if (!values) return NULL;
    char *copy = array_zeroed(choice->count, size);
    choice->has_failed |= !copy;
    for (size_t i = 0; copy && i < choice->count; i++)
        memcpy(copy + i * size, (const char *)values + choice->vertices[i] * size, size);
    return copy;
}

#define GATHER(field, width) (to->field = gather(choice, from->field, (width) * sizeof *from->field))

static void gather_target(vertex_choice *choice, const morph_target *from, morph_target *to) {
    GATHER(positions, 3);
    GATHER(normals, 3);
    GATHER(tangents, 3);
    GATHER(uvs[0], 2);
    GATHER(uvs[1], 2);
    GATHER(colors, 4);
}

static bool gather_vertices(vertex_choice *choice, const mesh_part *from, bool with_colors, mesh_part *to) {
    to->vertex_count = choice->count;
    to->normals_are_guessed = from->normals_are_guessed;
    to->uvs_hold_frosting = from->uvs_hold_frosting;
    to->stone = from->stone;
    to->joints_per_vertex = from->joints_per_vertex;
    GATHER(positions, 3);
    GATHER(normals, 3);
    GATHER(tangents, 4);
    GATHER(uvs[0], 2);
    GATHER(uvs[1], 2);
    if (with_colors) GATHER(colors, 4);
    GATHER(joints, from->joints_per_vertex);
    GATHER(joint_weights, from->joints_per_vertex);
    if (from->target_count > 0 && !(to->targets = array_zeroed(from->target_count, sizeof *to->targets))) return false;
    to->target_count = from->target_count;
    for (size_t i = 0; i < from->target_count; i++) gather_target(choice, &from->targets[i], &to->targets[i]);
    return !choice->has_failed;
}

static bool go_together(const node_change *change, size_t a, size_t b) {
    return change->parts[a].slot == change->parts[b].slot && change->materials[a] == change->materials[b] &&
           !change->is_mended[a] && !change->is_mended[b];
}

/* Copies part `first`, and the later ones of its slot that are given the same. */
static bool copy_parts(const node_change *change, size_t first, const mesh_part *from, mesh_part *to) {
    for (size_t p = first; p < change->count; p++)
        if (go_together(change, first, p)) to->triangle_count += change->parts[p].triangle_count;
    to->indices = array_zeroed(to->triangle_count, 3 * sizeof *to->indices);
    to->groups = array_zeroed(to->triangle_count, sizeof *to->groups);
    vertex_choice choice = {.vertices = array_zeroed(from->vertex_count, sizeof *choice.vertices)};
    uint32_t *numbers = array_zeroed(from->vertex_count, sizeof *numbers); /* 1 + the new index, or 0 */
    bool is_done = to->indices && to->groups && choice.vertices && numbers;
    for (size_t p = first, corner = 0; is_done && p < change->count; p++) {
        const scene_part *part = &change->parts[p];
        for (size_t i = 0; go_together(change, first, p) && i < 3 * (size_t)part->triangle_count; i++, corner++) {
            uint32_t vertex = from->indices[3 * (size_t)part->triangles[i / 3] + i % 3];
            if (numbers[vertex] == 0) {
                choice.vertices[choice.count++] = vertex;
                numbers[vertex] = choice.count;
            }
            to->indices[corner] = numbers[vertex] - 1;
            to->groups[corner / 3] = (uint32_t)p;
        }
    }
    is_done = is_done && gather_vertices(&choice, from, keeps_colors(change, first), to);
    free(choice.vertices);
    free(numbers);
    return is_done;
}

static bool mend_part(const rutile_scene *scene, const part_list *parts, const node_change *change, size_t index,
                      mesh_part *to) {
    if (!stone_mend(scene, parts, &change->parts[index], to)) return false;
    to->groups = array_zeroed(to->triangle_count, sizeof *to->groups);
    for (size_t i = 0; to->groups && i < to->triangle_count; i++) to->groups[i] = (uint32_t)index;
    return to->groups;
}

/* Fills all but the material of the mesh_part that starts with part `index`. */
static bool make_part(const rutile_scene *scene, const part_list *parts, const node_change *change, size_t index,
                      mesh_part *to) {
    return change->is_mended[index] ? mend_part(scene, parts, change, index, to)
                                    : copy_parts(change, index, part_source(scene, &change->parts[index]), to);
}

/* 0 if the digest of the part's source would be slow, or would lack its joints or targets. */
static uint64_t digest_triangles(uint64_t key, const rutile_scene *scene, const scene_part *part) {
    const mesh_part *source = part_source(scene, part);
    if (key == 0 || !mesh_part_is_frozen(source) || source->joints || source->target_count > 0) return 0;
    return digest_bytes(digest_mesh_part(key, source), part->triangles, part->triangle_count * sizeof(uint32_t));
}

/* All that make_part reads, or 0. */
static uint64_t key_of_part(const rutile_scene *scene, const part_list *parts, const node_change *change,
                            size_t index) {
    const scene_part *first = &change->parts[index];
    uint64_t key = digest_text(0, "assigned part");
    if (!change->is_mended[index]) {
        key = DIGEST_WORDS(key, keeps_colors(change, index));
        for (size_t p = index; key && p < change->count; p++)
            if (go_together(change, index, p)) key = digest_triangles(DIGEST_WORDS(key, p), scene, &change->parts[p]);
        return key;
    }
    key = DIGEST_WORDS(key, index, scene->lacks_normals, first->shape.is_convex, first->shape.is_faceted,
                       first->shape.has_table, first->shape.table);
    for (const scene_part *piece = first; key && piece; piece = next_piece_of(parts, piece)) {
        if (piece->node != first->node) key = digest_affine(digest_affine(key, first->to_world), piece->to_world);
        key = digest_triangles(key, scene, piece);
    }
    return key;
}

static void destroy_part(void *part) {
    mesh_part_free(part);
    free(part);
}

static bool make_or_share_part(const rutile_scene *scene, const part_list *parts, const node_change *change,
                               size_t index, mesh_part *to) {
    uint64_t key = scene->cache ? key_of_part(scene, parts, change, index) : 0;
    if (key == 0) return make_part(scene, parts, change, index, to);
    const mesh_part *shared = cache_find(scene->cache, key);
    if (!shared) {
        mesh_part *made = calloc(1, sizeof *made);
        if (!made) return false;
        if (!make_part(scene, parts, change, index, made)) {
            destroy_part(made);
            return false;
        }
        mesh_part_freeze(made);
        if (!cache_add(scene->cache, key, made, destroy_part)) return false;
        shared = made;
    }
    *to = *shared;
    return true;
}

/* In a mesh that instances share, a group without a name takes that of each node. */
static rutile_status make_copy(rutile_scene *scene, const part_list *parts, const node_change *change, bool is_shared,
                               rutile_id *mesh, rutile_error *error) {
    const scene_mesh *old = &scene->meshes.items[*mesh];
    scene_mesh copy = {.name = old->name ? strdup(old->name) : NULL, .is_soup = old->is_soup};
    bool is_done = copy.name || !old->name;
    for (size_t i = 0; is_done && i < change->count; i++) {
        size_t first = 0;
        is_done = names_add(&copy.group_names, is_shared ? "" : change->parts[i].name);
        if (!is_done || change->materials[i] == PART_HIDDEN) continue;
        while (!change->is_mended[i] && !go_together(change, first, i)) first++;
        if (!change->is_mended[i] && first < i) continue;
        if (!(is_done = ARRAY_PUSH(copy.parts, (mesh_part){0}))) break;
        mesh_part *added = &copy.parts.items[copy.parts.count - 1];
        is_done = make_or_share_part(scene, parts, change, i, added);
        added->material = change->materials[i] == PART_UNCHANGED ? change->parts[i].material : change->materials[i];
    }
    *mesh = RUTILE_NONE;
    rutile_status status = is_done ? RUTILE_OK : FAIL_MEMORY(error);
    if (is_done && copy.parts.count > 0) status = scene_add_mesh(scene, &copy, mesh, error);
    mesh_free(&copy);
    return status;
}

/* Instances that change alike share one copy. */
static rutile_status find_or_make_copy(rutile_scene *scene, part_list *parts, const node_change *change,
                                       rutile_id *mesh, rutile_error *error) {
    bool is_shared = change->parts->is_instance && scene->meshes.items[*mesh].group_names.count == 0;
    for (size_t i = 0; i < change->count; i++) is_shared &= change->parts[i].next_piece == 0;
    if (!is_shared) return make_copy(scene, parts, change, false, mesh, error);
    rutile_id *key = arena_allocate(&parts->memory, change->count + 1, sizeof *key);
    if (!key) return FAIL_MEMORY(error);
    memcpy(key, change->materials, change->count * sizeof *key);
    key[change->count] = *mesh;
    rutile_id *copy = arena_memo(&parts->memory, MEMO_MESH_COPY, key, (change->count + 1) * sizeof *key, sizeof *copy);
    if (!copy) return FAIL_MEMORY(error);
    if (*copy == 0) TRY(make_copy(scene, parts, change, true, mesh, error)); /* a copy is never the first mesh */
    *mesh = *copy = *copy ?: *mesh;
    return RUTILE_OK;
}

/* A scene file's own glass and gems stay as it made them. */
static bool needs_mending(const rutile_scene *scene, const part_list *parts, const scene_part *part,
                          rutile_id material) {
    if (material >= PART_HIDDEN || scene->materials.items[material].gem == RUTILE_NONE || parts->is_one_stone)
        return false;
    if (scene->is_composed && material_is_clear(scene_material(scene, part->material))) return false;
    return stone_can_be_mended(scene, part);
}

/* Staging reads every material, so one that no node shows any more would still affect the light level and the
 * sampling. It keeps only its name. */
static rutile_status clear_replaced_materials(rutile_scene *scene, part_list *parts, rutile_error *error) {
    bool *is_shown = arena_allocate(&parts->memory, scene->materials.count + 1, sizeof *is_shown);
    if (!is_shown) return FAIL_MEMORY(error);
    for (size_t i = 0; i < scene->nodes.count; i++) {
        rutile_id mesh = scene->nodes.items[i].mesh;
        for (size_t p = 0; mesh != RUTILE_NONE && p < scene->meshes.items[mesh].parts.count; p++) {
            rutile_id material = scene->meshes.items[mesh].parts.items[p].material;
            if (material != RUTILE_NONE) is_shown[material] = true;
        }
    }
    for (size_t i = 0; i < parts->all.count; i++) {
        rutile_id old = parts->all.items[i].material;
        if (old == RUTILE_NONE || is_shown[old]) continue;
        const char *name = scene->materials.items[old].name;
        scene->materials.items[old] = default_material;
        scene->materials.items[old].name = name;
    }
    return RUTILE_OK;
}

/* Call it before any node is given an alias, which inherits the count. */
static bool count_instances(rutile_scene *scene, arena *memory) {
    size_t *uses = arena_allocate(memory, scene->meshes.count + 1, sizeof *uses);
    for (size_t i = 0; uses && i < scene->nodes.count; i++) {
        rutile_id mesh = scene->nodes.items[i].mesh;
        if (mesh == RUTILE_NONE) continue;
        uses[mesh]++;
        scene->meshes.items[mesh].least_uses = MAX(scene->meshes.items[mesh].least_uses, uses[mesh]);
    }
    return uses;
}

rutile_status parts_assign(rutile_scene *scene, part_list *parts, rutile_id *materials, rutile_error *error) {
    scene_forget_variants(scene);
    bool *is_mended = arena_allocate(&parts->memory, parts->all.count + 1, sizeof *is_mended);
    if (!is_mended || !count_instances(scene, &parts->memory)) return FAIL_MEMORY(error);
    for (size_t i = 0; i < parts->all.count; i++) {
        const scene_part *part = &parts->all.items[i];
        if (part->first_piece == i)
            is_mended[i] = needs_mending(scene, parts, part, materials[i]);
        else if (is_mended[part->first_piece])
            materials[i] = PART_HIDDEN; /* its first piece takes its triangles */
    }
    for (size_t start = 0, end; start < parts->all.count; start = end) {
        rutile_id node = parts->all.items[start].node, mesh = scene->nodes.items[node].mesh;
        bool is_changed = false;
        for (end = start; end < parts->all.count && parts->all.items[end].node == node; end++)
            is_changed |= materials[end] != PART_UNCHANGED;
        if (!is_changed) continue;
        node_change change = {&parts->all.items[start], &materials[start], &is_mended[start], end - start};
        TRY(keeps_triangles(&change) ? make_alias(scene, &change, &parts->memory, &mesh, error)
                                     : find_or_make_copy(scene, parts, &change, &mesh, error));
        scene->nodes.items[node].mesh = mesh;
    }
    return clear_replaced_materials(scene, parts, error);
}
