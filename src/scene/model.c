/* Merges a loaded model's images, materials, meshes and lights into a scene. */
#include "scene/model.h"

#include "base/error.h"
#include "base/nearest.h"
#include "scene/material.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

/* Moves all items of one array to the end of another, which has room for them. */
#define MOVE_ITEMS(into, from)                                                                    \
    do {                                                                                          \
        for (size_t i = 0; i < (from).count; i++) (into).items[(into).count++] = (from).items[i]; \
        free((from).items);                                                                       \
        memset(&(from), 0, sizeof(from));                                                         \
    } while (0)

static rutile_status reserve_for_model(rutile_scene *scene, const rutile_scene *source, rutile_error *error) {
    if (scene->stored_triangles + source->stored_triangles > RUTILE_MAX_TRIANGLES)
        return FAIL(error, RUTILE_BAD_FILE, "%s: a scene stores at most %u triangles", source->path,
                    RUTILE_MAX_TRIANGLES);
    if (scene->texels.count + source->texels.count > MAX_SCENE_TEXELS)
        return FAIL(error, RUTILE_BAD_FILE, "%s: the images of a scene may hold at most %u pixels in all", source->path,
                    MAX_SCENE_TEXELS);
    bool has_room =
        ARRAY_RESERVE(scene->models, 1) && ARRAY_RESERVE(scene->images, source->images.count) &&
        (!scene->texels.items || scene_reserve_texels(scene, source->texels.count)) &&
        ARRAY_RESERVE(scene->gems, source->gems.count) && ARRAY_RESERVE(scene->materials, source->materials.count) &&
        ARRAY_RESERVE(scene->meshes, source->meshes.count) && ARRAY_RESERVE(scene->lights, source->lights.count) &&
        ARRAY_RESERVE(scene->files, source->files.count);
    return has_room ? RUTILE_OK : FAIL_MEMORY(error);
}

static void shift(rutile_id *id, size_t by) {
    if (*id != RUTILE_NONE) *id += (rutile_id)by;
}

static void renumber(const rutile_scene *scene, rutile_scene *source) {
    for (size_t i = 0; i < source->images.count; i++) source->images.items[i].first_texel += scene->texels.count;
    for (size_t i = 0; i < source->materials.count; i++)
        for (size_t t = 0; material_texture(&source->materials.items[i], t); t++)
            shift(&material_texture(&source->materials.items[i], t)->image, scene->images.count);
    for (size_t i = 0; i < source->materials.count; i++) shift(&source->materials.items[i].gem, scene->gems.count);
    for (size_t i = 0; i < source->meshes.count; i++)
        for (size_t p = 0; p < source->meshes.items[i].parts.count; p++)
            shift(&source->meshes.items[i].parts.items[p].material, scene->materials.count);
    for (size_t i = 0; i < source->nodes.count; i++) {
        shift(&source->nodes.items[i].mesh, scene->meshes.count);
        shift(&source->nodes.items[i].light, scene->lights.count);
    }
    for (size_t i = 0; i < source->deformers.count; i++) shift(&source->deformers.items[i].mesh, scene->meshes.count);
}

static void move_shared(rutile_scene *scene, rutile_scene *source) {
    if (scene->texels.items) {
        for (size_t i = 0; i < source->texels.count; i++)
            scene->texels.items[scene->texels.count++] = source->texels.items[i];
        if (source->texels.capacity > 0) free(source->texels.items);
    } else {
        scene->texels = source->texels;
        scene->texels_digest = source->texels_digest;
    }
    memset(&source->texels, 0, sizeof source->texels);
    MOVE_ITEMS(scene->images, source->images);
    MOVE_ITEMS(scene->gems, source->gems);
    MOVE_ITEMS(scene->materials, source->materials);
    MOVE_ITEMS(scene->meshes, source->meshes);
    MOVE_ITEMS(scene->lights, source->lights);
    MOVE_ITEMS(scene->files, source->files);
    scene->stored_triangles += source->stored_triangles;
    warnings_add_all(&scene->warnings, &source->warnings);
}

/* Adds the model's animations to the scene. One with the same name as an earlier model's is merged with it. */
static rutile_status list_animations(rutile_scene *scene, const scene_model *model, rutile_error *error) {
    const scene_animations *own = &model->source->animations;
    scene_animations *all = &scene->animations;
    for (size_t i = 0, earlier = all->names.count; i < own->names.count; i++) {
        size_t id = *own->names.items[i] ? 0 : earlier;
        while (id < earlier && strcmp(all->names.items[id], own->names.items[i]) != 0) id++;
        if (id == earlier) {
            id = all->names.count;
            TRY(scene_add_animation(scene, own->names.items[i], 0, error));
        }
        all->durations.items[id] = MAX(all->durations.items[id], own->durations.items[i]);
        model->animations[i] = (rutile_id)id;
    }
    return RUTILE_OK;
}

rutile_status scene_add_model(rutile_scene *scene, rutile_scene *source, rutile_id *id, rutile_error *error) {
    scene_model model = {
        .source = source,
        .first_material = (rutile_id)scene->materials.count,
        .material_count = (rutile_id)source->materials.count,
        .animations = array_zeroed(source->animations.names.count, sizeof *model.animations),
    };
    rutile_status status = model.animations ? reserve_for_model(scene, source, error) : FAIL_MEMORY(error);
    if (status == RUTILE_OK) status = list_animations(scene, &model, error);
    if (status != RUTILE_OK) {
        model_free(&model);
        return status;
    }
    renumber(scene, source);
    move_shared(scene, source);
    if (id) *id = (rutile_id)scene->models.count;
    scene->models.items[scene->models.count++] = model;
    return RUTILE_OK;
}

rutile_status model_find_node(const scene_model *model, const char *name, rutile_id *node, rutile_error *error) {
    const rutile_scene *source = model->source;
    if (scene_find_node(source, name, node, NULL) == RUTILE_OK) return RUTILE_OK;
    nearest_name nearest = {.wanted = name};
    for (size_t i = 0; i < source->nodes.count; i++) nearest_offer(&nearest, source->nodes.items[i].name);
    if (!nearest.name)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "%s has no node \"%.200s\", nor any with a name", source->path, name);
    return FAIL(error, RUTILE_BAD_ARGUMENT, "%s has no node \"%.200s\"; the nearest is \"%.200s\"", source->path, name,
                nearest.name);
}

void model_free(scene_model *model) {
    scene_destroy(model->source);
    free(model->animations);
}
