/* Gives parts other materials, or hides them. A node gets a new mesh, since other nodes may share its old one. */
#include "base/error.h"
#include "scene/defaults.h"
#include "scene/parts.h"

#include <stdlib.h>
#include <string.h>

enum { MEMO_ALIAS = 1 };

/* The parts of one node, and what each is given. */
typedef struct node_change {
    const scene_part *parts;
    const rutile_id *materials;
    size_t count;
} node_change;

/* ---- Where each mesh_part keeps all of its triangles, the new mesh is an alias ---- */

static bool keeps_triangles(const node_change *change) {
    for (size_t i = 0; i < change->count; i++)
        if (change->materials[i] == PART_HIDDEN || (i > 0 && change->parts[i].slot == change->parts[i - 1].slot &&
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
    rutile_id *alias = arena_memo(memory, MEMO_ALIAS, key, (slots + 1) * sizeof *key, sizeof *alias);
    if (!alias) return FAIL_MEMORY(error);
    if (*alias == 0) { /* an alias is never the first mesh */
        TRY(scene_add_mesh_alias(scene, *mesh, key, slots, alias, error));
        for (size_t i = 0; i < slots; i++) {
            mesh_part *part = &scene->meshes.items[*alias].parts.items[i];
            if (key[i] == PART_UNCHANGED)
                part->material = scene->meshes.items[*mesh].parts.items[i].material;
            else
                part->colors = NULL;
        }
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

static bool gather_vertices(vertex_choice *choice, const mesh_part *from, bool keeps_colors, mesh_part *to) {
    to->vertex_count = choice->count;
    to->normals_are_guessed = from->normals_are_guessed;
    to->uvs_hold_frosting = from->uvs_hold_frosting;
    to->joints_per_vertex = from->joints_per_vertex;
    GATHER(positions, 3);
    GATHER(normals, 3);
    GATHER(tangents, 4);
    GATHER(uvs[0], 2);
    GATHER(uvs[1], 2);
    if (keeps_colors) GATHER(colors, 4);
    GATHER(joints, from->joints_per_vertex);
    GATHER(joint_weights, from->joints_per_vertex);
    if (from->target_count > 0 && !(to->targets = array_zeroed(from->target_count, sizeof *to->targets))) return false;
    to->target_count = from->target_count;
    for (size_t i = 0; i < from->target_count; i++) gather_target(choice, &from->targets[i], &to->targets[i]);
    return !choice->has_failed;
}

static bool go_together(const node_change *change, size_t a, size_t b) {
    return change->parts[a].slot == change->parts[b].slot && change->materials[a] == change->materials[b];
}

/* Copies part `first`, and the later ones of its slot that are given the same. */
static bool copy_parts(const node_change *change, size_t first, const mesh_part *from, mesh_part *to) {
    bool is_unchanged = change->materials[first] == PART_UNCHANGED;
    to->material = is_unchanged ? from->material : change->materials[first];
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
    is_done = is_done && gather_vertices(&choice, from, is_unchanged, to);
    free(choice.vertices);
    free(numbers);
    return is_done;
}

static rutile_status make_copy(rutile_scene *scene, const node_change *change, rutile_id *mesh, rutile_error *error) {
    const scene_mesh *old = &scene->meshes.items[*mesh];
    scene_mesh copy = {.name = old->name ? strdup(old->name) : NULL};
    bool is_done = copy.name || !old->name;
    for (size_t i = 0; is_done && i < change->count; i++) {
        size_t first = 0;
        is_done = names_add(&copy.group_names, change->parts[i].name);
        if (!is_done || change->materials[i] == PART_HIDDEN) continue;
        while (!go_together(change, first, i)) first++;
        if (first < i) continue;
        is_done =
            ARRAY_PUSH(copy.parts, (mesh_part){0}) &&
            copy_parts(change, i, &old->parts.items[change->parts[i].slot], &copy.parts.items[copy.parts.count - 1]);
    }
    *mesh = RUTILE_NONE;
    rutile_status status = is_done ? RUTILE_OK : FAIL_MEMORY(error);
    if (is_done && copy.parts.count > 0) status = scene_add_mesh(scene, &copy, mesh, error);
    mesh_free(&copy);
    return status;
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

rutile_status parts_assign(rutile_scene *scene, part_list *parts, const rutile_id *materials, rutile_error *error) {
    for (size_t start = 0, end; start < parts->all.count; start = end) {
        rutile_id node = parts->all.items[start].node, mesh = scene->nodes.items[node].mesh;
        bool is_changed = false;
        for (end = start; end < parts->all.count && parts->all.items[end].node == node; end++)
            is_changed |= materials[end] != PART_UNCHANGED;
        if (!is_changed) continue;
        node_change change = {&parts->all.items[start], &materials[start], end - start};
        TRY(keeps_triangles(&change) ? make_alias(scene, &change, &parts->memory, &mesh, error)
                                     : make_copy(scene, &change, &mesh, error));
        scene->nodes.items[node].mesh = mesh;
    }
    return clear_replaced_materials(scene, parts, error);
}
