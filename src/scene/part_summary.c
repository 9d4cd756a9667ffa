/* Lists a scene's parts with equal ones grouped, as rutile_scene_list_parts returns them. */
#include "base/error.h"
#include "scene/parts.h"

#include <string.h>

const char *parts_copy_name(arena *memory, const char *name) { return arena_adopt(memory, strdup(name ? name : "")); }

static bool list_materials(rutile_scene *scene) {
    const char **names = arena_allocate(&scene->parts_memory, scene->materials.count + 1, sizeof *names);
    for (size_t i = 0; names && i < scene->materials.count; i++)
        if (!(names[i] = parts_copy_name(&scene->parts_memory, scene->materials.items[i].name))) return false;
    scene->parts_info.material_count = (uint32_t)scene->materials.count;
    scene->parts_info.material_names = names;
    return names;
}

bool parts_list_groups(const rutile_scene *scene, const part_list *parts, arena *memory, const rutile_part **groups,
                       uint32_t *group_count) {
    size_t count = parts->all.count;
    rutile_part *entries = arena_allocate(memory, count + 1, sizeof *entries);
    const char **names = arena_allocate(memory, count + 1, sizeof *names);
    struct {
        size_t count, next_name;
    } *kinds = arena_allocate(memory, count + 1, sizeof *kinds);
    if (!entries || !names || !kinds) return false;
    *groups = entries;
    *group_count = 0;
    for (size_t i = 0; i < count; i++) kinds[parts->all.items[i].first_equal].count++;
    for (size_t i = 0, names_used = 0; i < count; i++) {
        const scene_part *part = &parts->all.items[i];
        if (part->first_piece != i) continue;
        if (part->first_equal == i) {
            dbox bounds = DBOX_EMPTY;
            dbox_join_transformed(&bounds, &part->bounds, part->section_to_world);
            dvec3 size = bounds.high - bounds.low;
            rutile_part *entry = &entries[(*group_count)++];
            *entry = (rutile_part){.name = parts_copy_name(memory, part->kind_name),
                                   .material = parts_copy_name(memory, scene_material(scene, part->material)->name),
                                   .role = part->role,
                                   .count = (uint32_t)kinds[i].count,
                                   .names = names + names_used,
                                   .triangles = part->total_triangles,
                                   .size = {size.x, size.y, size.z}};
            if (!entry->name || !entry->material) return false;
            kinds[i].next_name = names_used;
            names_used += kinds[i].count;
        }
        if (!(names[kinds[part->first_equal].next_name++] = parts_copy_name(memory, part->name))) return false;
    }
    return true;
}

rutile_status parts_describe(rutile_scene *scene, rutile_error *error) {
    arena_free(&scene->parts_memory);
    scene->parts_memory = (arena){0};
    scene->parts_info = (rutile_parts_info){0};
    part_list parts;
    rutile_status status = parts_find(scene, &parts, error);
    if (status == RUTILE_OK &&
        !(list_materials(scene) && parts_list_groups(scene, &parts, &scene->parts_memory, &scene->parts_info.parts,
                                                     &scene->parts_info.part_count)))
        status = FAIL_MEMORY(error);
    parts_free(&parts);
    return status;
}
