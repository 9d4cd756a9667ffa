#include "scene/file_parts.h"

#include "base/error.h"

#include <stdlib.h>

/* In a file that has no stone, the parts that are given a gem are the stones of its masks. */
static void count_gems_as_stones(const rutile_scene *scene, part_list *parts, const rutile_id *materials) {
    for (size_t i = 0; i < parts->all.count; i++)
        if (parts->all.items[i].evidence != NOT_A_STONE) return;
    for (size_t i = 0; i < parts->all.count; i++)
        if (materials[i] < PART_HIDDEN && scene->materials.items[materials[i]].gem != RUTILE_NONE)
            parts->all.items[i].is_made_stone = true;
}

static rutile_status keep(rutile_scene *scene, part_list *parts, size_t mesh_count, const rutile_id *materials,
                          rutile_error *error) {
    file_parts_destroy(scene->file_parts);
    scene->file_parts = NULL;
    rutile_id *meshes = arena_allocate(&parts->memory, scene->nodes.count + 1, sizeof *meshes);
    if (!meshes || !(scene->file_parts = malloc(sizeof *scene->file_parts))) return FAIL_MEMORY(error);
    for (size_t i = 0; i < scene->nodes.count; i++) meshes[i] = scene->nodes.items[i].mesh;
    *scene->file_parts = (file_parts){*parts, mesh_count, scene->nodes.count, meshes, materials};
    *parts = (part_list){0};
    return RUTILE_OK;
}

rutile_status parts_assign_and_keep(rutile_scene *scene, part_list *parts, rutile_id *materials, rutile_error *error) {
    size_t mesh_count = scene->meshes.count;
    count_gems_as_stones(scene, parts, materials);
    TRY(parts_assign(scene, parts, materials, error));
    return keep(scene, parts, mesh_count, materials, error);
}

static bool has_current_parts(const rutile_scene *scene) {
    const file_parts *kept = scene->file_parts;
    for (size_t i = 0; kept && i < scene->nodes.count; i++)
        if (scene->nodes.items[i].mesh != (i < kept->node_count ? kept->meshes[i] : RUTILE_NONE)) return false;
    return kept;
}

rutile_status parts_keep_current(rutile_scene *scene, rutile_error *error) {
    if (has_current_parts(scene)) return RUTILE_OK;
    part_list parts;
    rutile_status status = parts_find(scene, &parts, error);
    if (status == RUTILE_OK) status = keep(scene, &parts, scene->meshes.count, NULL, error);
    parts_free(&parts);
    return status;
}

rutile_status parts_as_in_file(const rutile_scene *scene, part_list *found, const part_list **parts,
                               rutile_error *error) {
    *found = (part_list){0};
    *parts = has_current_parts(scene) ? &scene->file_parts->parts : found;
    return *parts == found ? parts_find(scene, found, error) : RUTILE_OK;
}

bool parts_are_groups(const rutile_scene *scene, const part_list *parts, rutile_id mesh) {
    const file_parts *kept = scene->file_parts;
    return kept && parts == &kept->parts && mesh >= kept->mesh_count && !scene->meshes.items[mesh].is_alias;
}

void file_parts_destroy(file_parts *kept) {
    if (kept) parts_free(&kept->parts);
    free(kept);
}
