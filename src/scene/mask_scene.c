#include "scene/mask_scene.h"

#include "base/error.h"
#include "scene/file_parts.h"
#include "scene/tangents.h"

#include <stdlib.h>
#include <string.h>

enum { MEMO_MATERIAL, MEMO_MESH };

/* The parts of one node, and the masks of each. */
typedef struct node_parts {
    const scene_part *parts;
    const mask_set *masks;
    size_t count;
    bool are_groups; /* see parts_are_groups */
} node_parts;

static bool add_duplicate(mask_scene *m, material_masks masks, rutile_id *material) {
    rutile_material_desc desc = *scene_material(&m->scene, *material);
    masks.original = *material;
    *material = (rutile_id)m->scene.materials.count;
    return ARRAY_PUSH(m->scene.materials, desc) && ARRAY_PUSH(m->duplicates, masks);
}

static bool mark_whole(mask_scene *m, mask_set masks, mesh_part *part) {
    const uint64_t key[] = {part->material, masks};
    rutile_id *known = arena_memo(&m->memory, MEMO_MATERIAL, key, sizeof key, sizeof *known); /* the id plus 1 */
    if (!known || (*known == 0 && !add_duplicate(m, (material_masks){.of_all = masks}, &part->material))) return false;
    if (*known == 0) *known = part->material + 1;
    part->material = *known - 1;
    return true;
}

static bool mark_by_triangle(mask_scene *m, node_parts node, uint32_t slot, mesh_part *part) {
    mask_set *of_triangle = arena_allocate(&m->memory, part->triangle_count, sizeof *of_triangle);
    if (!of_triangle) return false;
    for (size_t t = 0; node.are_groups && t < part->triangle_count; t++) of_triangle[t] = node.masks[part->groups[t]];
    for (size_t i = 0; !node.are_groups && i < node.count; i++)
        for (size_t t = 0; node.parts[i].slot == slot && t < node.parts[i].triangle_count; t++)
            of_triangle[node.parts[i].triangles[t]] = node.masks[i];
    /* Staged triangles are recognised by their vertex numbers, which making tangents would change. */
    if (texture_needing_tangents(part, scene_material(&m->scene, part->material))) part->normals = NULL;
    return add_duplicate(m, (material_masks){.of_triangle = of_triangle, .part = part}, &part->material);
}

static bool mark_slot(mask_scene *m, node_parts node, uint32_t slot, mesh_part *part) {
    mask_set of_any = 0, of_all = ~(mask_set)0;
    for (size_t i = 0; i < (node.are_groups ? part->triangle_count : node.count); i++) {
        if (!node.are_groups && node.parts[i].slot != slot) continue;
        mask_set own = node.masks[node.are_groups ? part->groups[i] : i];
        of_any |= own;
        of_all &= own;
    }
    if (of_any == 0) return true;
    return of_any == of_all ? mark_whole(m, of_all, part) : mark_by_triangle(m, node, slot, part);
}

/* Nodes that share a mesh and its masks share one alias of it, and so stay instances. */
static bool mark_node(mask_scene *m, node_parts node, rutile_id *mesh) {
    mask_set *key = arena_allocate(&m->memory, node.count + 1, sizeof *key);
    if (!key) return false;
    memcpy(key, node.masks, node.count * sizeof *key);
    key[node.count] = *mesh;
    rutile_id *known = arena_memo(&m->memory, MEMO_MESH, key, (node.count + 1) * sizeof *key, sizeof *known);
    if (!known) return false;
    if (*known == 0) { /* an alias is never the first mesh */
        scene_mesh alias = m->scene.meshes.items[*mesh];
        alias.parts.items =
            arena_adopt(&m->memory, array_copy(alias.parts.items, alias.parts.count, sizeof(mesh_part)));
        *known = (rutile_id)m->scene.meshes.count;
        if (!alias.parts.items || !ARRAY_PUSH(m->scene.meshes, alias)) return false;
        for (uint32_t slot = 0; slot < alias.parts.count; slot++)
            if (!mark_slot(m, node, slot, &alias.parts.items[slot])) return false;
    }
    *mesh = *known;
    return true;
}

static bool mark_nodes(mask_scene *m, const part_list *parts, const mask_set *masks) {
    for (size_t start = 0, end; start < parts->all.count; start = end) {
        rutile_id node = parts->all.items[start].node;
        mask_set of_any = 0;
        for (end = start; end < parts->all.count && parts->all.items[end].node == node; end++) of_any |= masks[end];
        rutile_id *mesh = &m->scene.nodes.items[node].mesh;
        if (of_any == 0 || *mesh == RUTILE_NONE) continue;
        node_parts own = {&parts->all.items[start], &masks[start], end - start,
                          parts_are_groups(&m->scene, parts, *mesh)};
        if (!mark_node(m, own, mesh)) return false;
    }
    return true;
}

/* Gives the copy an array of its own. False when memory runs out. */
#define UNSHARE(array)                 \
    ((array).capacity = (array).count, \
     (array).items = array_copy((array).items, (array).count, sizeof *(array).items), (array).items || !(array).count)

static bool copy_scene(const rutile_scene *scene, mask_scene *m) {
    m->scene = *scene;
    m->first_duplicate = scene->materials.count;
    bool has_nodes = UNSHARE(m->scene.nodes), has_meshes = UNSHARE(m->scene.meshes);
    return UNSHARE(m->scene.materials) && has_nodes && has_meshes;
}

static rutile_status match_and_mark(const rutile_scene *scene, const part_list *parts, const char *const *patterns,
                                    bool allows_unmatched, mask_scene *m, rutile_error *error) {
    size_t count = parts->all.count;
    mask_set *masks = arena_allocate(&m->memory, count + 1, sizeof *masks);
    bool *matches = arena_allocate(&m->memory, count + 1, sizeof *matches);
    if (!masks || !matches) return FAIL_MEMORY(error);
    for (; patterns[m->mask_count]; m->mask_count++) {
        TRY(parts_match_mask(scene, parts, patterns[m->mask_count], matches, error));
        if (!allows_unmatched && !memchr(matches, true, count))
            return parts_fail_unmatched(scene, parts, patterns[m->mask_count], error);
        for (size_t i = 0; i < count; i++) masks[i] |= (mask_set)matches[i] << m->mask_count;
    }
    return copy_scene(scene, m) && mark_nodes(m, parts, masks) ? RUTILE_OK : FAIL_MEMORY(error);
}

rutile_status mask_scene_create(const rutile_scene *scene, const char *const *patterns, bool allows_unmatched,
                                mask_scene *created, rutile_error *error) {
    *created = (mask_scene){0};
    part_list found;
    const part_list *parts;
    rutile_status status = parts_as_in_file(scene, &found, &parts, error);
    if (status == RUTILE_OK) status = match_and_mark(scene, parts, patterns, allows_unmatched, created, error);
    parts_free(&found);
    return status;
}

rutile_status mask_scene_create_numbered(const rutile_scene *scene, const part_list *parts, mask_scene *created,
                                         rutile_error *error) {
    *created = (mask_scene){0};
    mask_set *numbers = arena_allocate(&created->memory, parts->all.count + 1, sizeof *numbers);
    if (!numbers) return FAIL_MEMORY(error);
    for (size_t i = 0; i < parts->all.count; i++)
        numbers[i] = i > 0 && parts->all.items[i].node == parts->all.items[i - 1].node ? numbers[i - 1] + 1 : 1;
    return copy_scene(scene, created) && mark_nodes(created, parts, numbers) ? RUTILE_OK : FAIL_MEMORY(error);
}

void mask_scene_free(mask_scene *masked) {
    free(masked->scene.nodes.items);
    free(masked->scene.meshes.items);
    free(masked->scene.materials.items);
    free(masked->duplicates.items);
    arena_free(&masked->memory);
}
