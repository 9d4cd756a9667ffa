#include "scene/survey.h"

#include "base/error.h"
#include "scene/file_parts.h"
#include "scene/layout.h"

#include <string.h>

/* ---- Objects ---- */

/* Gives each node's object. Only an object's first node can have a parent in another. */
static rutile_id *objects_of_nodes(const rutile_scene *scene, const scene_object *objects, size_t count,
                                   arena *memory) {
    rutile_id *owners = arena_allocate(memory, scene->nodes.count + 1, sizeof *owners);
    for (size_t node = 0; owners && node < scene->nodes.count; node++) owners[node] = RUTILE_NONE;
    for (rutile_id i = 0; owners && i < count; i++)
        for (rutile_id node = objects[i].first; node < objects[i].end; node++) owners[node] = i;
    return owners;
}

/* The bounds of all that each node and its descendants show. */
static dbox *bounds_of_subtrees(const rutile_scene *scene, const scene_layout *layout, arena *memory) {
    dbox *bounds = arena_allocate(memory, scene->nodes.count + 1, sizeof *bounds);
    if (!bounds) return NULL;
    for (size_t node = 0; node < scene->nodes.count; node++) bounds[node] = DBOX_EMPTY;
    for (size_t i = 0; i < layout->meshes.count; i++)
        bounds[layout->meshes.items[i].node] = layout->meshes.items[i].bounds;
    for (size_t node = scene->nodes.count; node-- > 0;)
        if (scene->nodes.items[node].parent != RUTILE_NONE)
            dbox_join(&bounds[scene->nodes.items[node].parent], &bounds[node]);
    return bounds;
}

static rutile_object describe_object(const rutile_scene *scene, const scene_layout *layout, const dbox *subtrees,
                                     scene_object object) {
    const scene_node *node = object.has_node ? &scene->nodes.items[object.first] : NULL;
    rutile_object described = {.name = node && node->name ? node->name : ""};
    affine_to_matrix(node ? &layout->nodes[object.first] : &AFFINE_IDENTITY, described.to_world);
    affine_to_matrix(node && node->parent != RUTILE_NONE ? &layout->nodes[node->parent] : &AFFINE_IDENTITY,
                     described.parent_to_world);
    dbox bounds = DBOX_EMPTY;
    for (rutile_id i = object.first; i < object.end; i++) dbox_join(&bounds, &subtrees[i]);
    described.has_bounds = !dbox_is_empty(&bounds);
    for (int axis = 0; axis < 3 && described.has_bounds; axis++) {
        described.bounds[0][axis] = bounds.low[axis];
        described.bounds[1][axis] = bounds.high[axis];
    }
    return described;
}

static rutile_status list_objects(rutile_scene *scene, const scene_object *objects, size_t count, rutile_error *error) {
    rutile_object *described = arena_allocate(&scene->survey_memory, count + 1, sizeof *described);
    if (!described) return FAIL_MEMORY(error);
    scene_layout layout;
    TRY(layout_create(scene, &layout, error));
    const dbox *subtrees = bounds_of_subtrees(scene, &layout, &scene->survey_memory);
    for (size_t i = 0; subtrees && i < count; i++) described[i] = describe_object(scene, &layout, subtrees, objects[i]);
    layout_free(&layout);
    scene->survey.objects = described;
    scene->survey.object_count = (uint32_t)count;
    return subtrees ? RUTILE_OK : FAIL_MEMORY(error);
}

/* ---- Parts ---- */

static bool list_parts(rutile_scene *scene, const rutile_id *objects_of_nodes) {
    const file_parts *kept = scene->file_parts;
    const scene_part *all = kept->parts.all.items;
    size_t count = kept->parts.all.count;
    arena *memory = &scene->survey_memory;
    rutile_survey *survey = &scene->survey;
    rutile_single_part *parts = arena_allocate(memory, count + 1, sizeof *parts);
    rutile_shown_material *materials =
        arena_allocate(memory, MIN(count, scene->materials.count) + 1, sizeof *materials);
    uint32_t *groups = arena_allocate(memory, count + 1, sizeof *groups);
    /* By a material's id plus 1, which is 0 for the default: its index in `materials` plus 1, or 0. */
    uint32_t *listed = arena_allocate(memory, scene->materials.count + 1, sizeof *listed);
    if (!parts || !materials || !groups || !listed) return false;
    for (size_t i = 0, group_count = 0; i < count; i++) {
        if (all[i].first_piece != i) continue;
        if (all[i].first_equal == i) groups[i] = (uint32_t)group_count++;
        rutile_id given = kept->materials ? kept->materials[i] : PART_UNCHANGED;
        rutile_single_part *part = &parts[survey->part_count++];
        *part = (rutile_single_part){.name = parts_copy_name(memory, all[i].name),
                                     .group = groups[all[i].first_equal],
                                     .object = objects_of_nodes[all[i].node],
                                     .shown = RUTILE_NONE,
                                     .is_hidden = given == PART_HIDDEN,
                                     .is_changed = given < PART_HIDDEN && given != all[i].material};
        if (!part->name) return false;
        if (part->is_hidden) continue;
        rutile_id material = part->is_changed ? given : all[i].material;
        if (listed[material + 1] == 0) {
            materials[survey->material_count] = summarise_material(scene, material, all[i].node);
            listed[material + 1] = ++survey->material_count;
        }
        part->shown = listed[material + 1] - 1;
    }
    survey->parts = parts;
    survey->materials = materials;
    return parts_list_groups(scene, &kept->parts, memory, &survey->groups, &survey->group_count);
}

rutile_status scene_survey(rutile_scene *scene, rutile_error *error) {
    arena_free(&scene->survey_memory);
    scene->survey_memory = (arena){0};
    scene->survey = (rutile_survey){0};
    TRY(parts_keep_current(scene, error));
    const scene_object whole = {0, (rutile_id)scene->nodes.count, .has_node = false};
    bool is_bare_model = scene->objects.count == 0 && scene_is_model(scene);
    const scene_object *objects = is_bare_model ? &whole : scene->objects.items;
    size_t count = is_bare_model ? 1 : scene->objects.count;
    const rutile_id *owners = objects_of_nodes(scene, objects, count, &scene->survey_memory);
    return owners && list_parts(scene, owners) ? list_objects(scene, objects, count, error) : FAIL_MEMORY(error);
}
