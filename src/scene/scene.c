/* Creates and destroys a scene, and adds validated objects to it. */
#include "scene/scene.h"

#include "base/digest.h"
#include "base/error.h"
#include "scene/checks.h"
#include "scene/defaults.h"
#include "scene/file_parts.h"
#include "scene/material.h"
#include "scene/variants.h"

#include <stdlib.h>
#include <string.h>

/* Appends `item` under a copy of `its_name`, and returns from the calling function. */
#define RETURN_APPENDED(array, item, its_name, id, error)        \
    do {                                                         \
        if (!ARRAY_RESERVE(array, 1)) return FAIL_MEMORY(error); \
        char *own_name = (its_name) ? strdup(its_name) : NULL;   \
        if ((its_name) && !own_name) return FAIL_MEMORY(error);  \
        if (id) *(id) = (rutile_id)(array).count;                \
        (array).items[(array).count] = (item);                   \
        (array).items[(array).count++].name = own_name;          \
        return RUTILE_OK;                                        \
    } while (0)

#define FREE_NAMED(array)                                                               \
    do {                                                                                \
        for (size_t i = 0; i < (array).count; i++) free((char *)(array).items[i].name); \
        free((array).items);                                                            \
    } while (0)

rutile_status scene_create(rutile_scene **scene, rutile_error *error) {
    *scene = calloc(1, sizeof **scene);
    if (!*scene) return FAIL_MEMORY(error);
    (*scene)->sky.strength = (*scene)->sky.given_strength = default_sky.strength;
    return RUTILE_OK;
}

void scene_destroy(rutile_scene *scene) {
    if (!scene) return;
    for (size_t i = 0; i < scene->meshes.count; i++) mesh_free(&scene->meshes.items[i]);
    free(scene->meshes.items);
    for (size_t i = 0; i < scene->gems.count; i++) free((char *)scene->gems.items[i].source);
    FREE_NAMED(scene->gems);
    FREE_NAMED(scene->materials);
    FREE_NAMED(scene->lights);
    FREE_NAMED(scene->cameras);
    FREE_NAMED(scene->nodes);
    scene_free_deformers(scene);
    animations_free(&scene->animations);
    free(scene->movers.items);
    stone_record_free(&scene->stones);
    free(scene->swept.nodes.items);
    for (size_t i = 0; i < scene->models.count; i++) model_free(&scene->models.items[i]);
    free(scene->models.items);
    names_free(&scene->variants);
    scene_forget_variants(scene);
    names_free(&scene->files);
    for (size_t i = 0; i < scene->letterings.count; i++) lettering_free(&scene->letterings.items[i]);
    free(scene->letterings.items);
    free(scene->steams.items);
    free(scene->overlays.items);
    free(scene->contents.items);
    free(scene->image_frames.items);
    free(scene->images.items);
    if (scene->texels.capacity > 0) free(scene->texels.items);
    sky_free(&scene->sky);
    finish_files_free(&scene->finish_files);
    free((void *)scene->info.camera_names);
    arena_free(&scene->parts_memory);
    arena_free(&scene->survey_memory);
    free(scene->objects.items);
    file_parts_destroy(scene->file_parts);
    warnings_free(&scene->warnings);
    free(scene->path);
    cache_client_destroy(scene->cache);
    free(scene);
}

void scene_borrow_texels(rutile_scene *scene, const rutile_scene *lender) {
    if (scene->texels.capacity > 0) free(scene->texels.items);
    scene->texels = lender->texels;
    scene->texels.capacity = 0;
    scene->texels_digest = lender->texels_digest;
}

bool scene_reserve_texels(rutile_scene *scene, size_t more) {
    if (more == 0) return true;
    scene->texels_digest = 0;
    if (scene->texels.capacity > 0 || !scene->texels.items) return ARRAY_RESERVE(scene->texels, more);
    size_t capacity = 2 * scene->texels.count + more; /* untouched pages cost nothing */
    uint32_t *own = array_aligned(capacity, sizeof *own);
    if (!own) return false;
    scene->texels.items = memcpy(own, scene->texels.items, scene->texels.count * sizeof *own);
    scene->texels.capacity = capacity;
    return true;
}

rutile_status scene_add_image(rutile_scene *scene, uint32_t width, uint32_t height, rutile_id *id,
                              rutile_error *error) {
    TRY(check_image_size(width, height, error));
    size_t texels = (size_t)width * height;
    if (scene->texels.count + texels > MAX_SCENE_TEXELS)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "the images of a scene may hold at most %u pixels in all",
                    MAX_SCENE_TEXELS);
    if (!scene_reserve_texels(scene, texels) ||
        !ARRAY_PUSH(scene->images, (scene_image){.width = width, .height = height, .first_texel = scene->texels.count}))
        return FAIL_MEMORY(error);
    scene->texels.count += texels;
    if (id) *id = (rutile_id)scene->images.count - 1;
    return RUTILE_OK;
}

static size_t bytes_from(const rutile_scene *scene, rutile_id image) {
    const scene_image *own = &scene->images.items[image];
    return 4 * (size_t)own->width * own->height * (1 + own->has_srgb_copy);
}

bool scene_recall_image(const rutile_scene *scene, rutile_id image, uint64_t key) {
    size_t size = bytes_from(scene, image);
    const void *known = cache_find(scene->cache, DIGEST_WORDS(key, size));
    if (known) memcpy(scene_image_rgba(scene, image), known, size);
    return known;
}

void scene_remember_image(const rutile_scene *scene, rutile_id image, uint64_t key) {
    size_t size = bytes_from(scene, image);
    cache_add_bytes(scene->cache, DIGEST_WORDS(key, size), scene_image_rgba(scene, image), size);
}

void scene_drop_last_image(rutile_scene *scene) {
    scene->texels.count = scene->images.items[--scene->images.count].first_texel;
}

uint8_t *scene_image_rgba(const rutile_scene *scene, rutile_id image) {
    return (uint8_t *)(scene->texels.items + scene->images.items[image].first_texel);
}

rutile_status scene_add_content(rutile_scene *scene, const rutile_content_desc *desc, rutile_id *id,
                                rutile_error *error) {
    TRY(check_content(scene, desc, error));
    TRY(content_prepare_images(scene, desc, error));
    if (!ARRAY_PUSH(scene->contents, *desc)) return FAIL_MEMORY(error);
    if (id) *id = (rutile_id)scene->contents.count - 1;
    return RUTILE_OK;
}

static rutile_status append_gem(rutile_scene *scene, const rutile_gem_desc *gem, rutile_id *id, rutile_error *error) {
    RETURN_APPENDED(scene->gems, *gem, gem->name, id, error);
}

rutile_status scene_add_gem(rutile_scene *scene, const rutile_gem_desc *desc, rutile_id *id, rutile_error *error) {
    TRY(check_gem(desc, error));
    rutile_gem_desc gem = *desc;
    if (desc->source && !(gem.source = strdup(desc->source))) return FAIL_MEMORY(error);
    rutile_status status = append_gem(scene, &gem, id, error);
    if (status != RUTILE_OK) free((char *)gem.source);
    return status;
}

rutile_status scene_add_material(rutile_scene *scene, const rutile_material_desc *desc, rutile_id *id,
                                 rutile_error *error) {
    TRY(check_material(scene, desc, error));
    rutile_material_desc material = *desc;
    material_separate_gem_axes(&material);
    if (material.gem != RUTILE_NONE) material.fog = material.catcher = false; /* staging asks these of any material */
    RETURN_APPENDED(scene->materials, material, material.name, id, error);
}

static rutile_status check_mesh(const rutile_scene *scene, scene_mesh *mesh, rutile_error *error) {
    if (scene->stored_triangles + mesh_triangle_count(mesh) > RUTILE_MAX_TRIANGLES)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "a scene stores at most %u triangles", RUTILE_MAX_TRIANGLES);
    for (size_t i = 0; i < mesh->parts.count; i++) {
        TRY(check_id("material", mesh->parts.items[i].material, scene->materials.count, error));
        TRY(mesh_part_check(&mesh->parts.items[i], error));
    }
    return RUTILE_OK;
}

rutile_status scene_add_mesh(rutile_scene *scene, scene_mesh *mesh, rutile_id *id, rutile_error *error) {
    rutile_status status = check_mesh(scene, mesh, error);
    if (status == RUTILE_OK && !ARRAY_PUSH(scene->meshes, *mesh)) status = FAIL_MEMORY(error);
    if (status != RUTILE_OK) {
        mesh_free(mesh);
        return status;
    }
    scene->stored_triangles += mesh_triangle_count(mesh);
    *mesh = (scene_mesh){0};
    if (id) *id = (rutile_id)scene->meshes.count - 1;
    return RUTILE_OK;
}

rutile_status scene_add_triangles(rutile_scene *scene, const rutile_mesh_desc *desc, rutile_id *id,
                                  rutile_error *error) {
    mesh_part part;
    TRY(mesh_part_copy(desc, &part, error));
    scene_mesh mesh = {.name = desc->name ? strdup(desc->name) : NULL};
    if ((mesh.name || !desc->name) && ARRAY_PUSH(mesh.parts, part)) return scene_add_mesh(scene, &mesh, id, error);
    mesh_part_free(&part);
    mesh_free(&mesh);
    return FAIL_MEMORY(error);
}

rutile_status scene_add_mesh_alias(rutile_scene *scene, rutile_id mesh, const rutile_id *materials, size_t count,
                                   rutile_id *id, rutile_error *error) {
    TRY(check_needed_id("mesh", mesh, scene->meshes.count, error));
    scene_mesh alias = scene->meshes.items[mesh];
    if (!materials || (count != 1 && count != alias.parts.count))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "an alias needs one material, or one for each of its mesh's %zu parts",
                    alias.parts.count);
    for (size_t i = 0; i < count; i++) TRY(check_id("material", materials[i], scene->materials.count, error));
    if (!ARRAY_RESERVE(scene->meshes, 1)) return FAIL_MEMORY(error);
    alias.is_alias = true;
    alias.parts.capacity = alias.parts.count;
    alias.parts.items = array_copy(alias.parts.items, alias.parts.count, sizeof *alias.parts.items);
    if (!alias.parts.items && alias.parts.count > 0) return FAIL_MEMORY(error);
    for (size_t i = 0; i < alias.parts.count; i++) alias.parts.items[i].material = materials[i % count];
    if (id) *id = (rutile_id)scene->meshes.count;
    scene->meshes.items[scene->meshes.count++] = alias;
    return RUTILE_OK;
}

rutile_status scene_set_light_rig(rutile_scene *scene, const rutile_rig_desc *desc, rutile_error *error) {
    TRY(check_light_rig(desc, error));
    scene->light_rig = *desc;
    return RUTILE_OK;
}

rutile_status scene_add_steam(rutile_scene *scene, const rutile_steam_desc *desc, rutile_error *error) {
    TRY(check_steam(scene, desc, error));
    return ARRAY_PUSH(scene->steams, *desc) ? RUTILE_OK : FAIL_MEMORY(error);
}

rutile_status scene_add_light(rutile_scene *scene, const rutile_light_desc *desc, rutile_id *id, rutile_error *error) {
    TRY(check_light(desc, error));
    RETURN_APPENDED(scene->lights, *desc, desc->name, id, error);
}

void scene_drop_lights(rutile_scene *scene) {
    scene->had_lights |= scene->lights.count > 0;
    for (size_t i = 0; i < scene->nodes.count; i++) scene->nodes.items[i].light = RUTILE_NONE;
    while (scene->lights.count > 0) free((char *)scene->lights.items[--scene->lights.count].name);
}

rutile_status scene_add_camera(rutile_scene *scene, const rutile_camera_desc *desc, rutile_id *id,
                               rutile_error *error) {
    TRY(check_camera(desc, error));
    RETURN_APPENDED(scene->cameras, *desc, desc->name, id, error);
}

rutile_status scene_add_node(rutile_scene *scene, const rutile_node_desc *desc, rutile_id *id, rutile_error *error) {
    TRY(check_node(scene, desc, error));
    scene_node node = {.parent = desc->parent,
                       .faces_camera = desc->face_camera,
                       .to_parent = affine_from_matrix(desc->matrix),
                       .mesh = desc->mesh,
                       .light = desc->light,
                       .camera = desc->camera,
                       .deformer = RUTILE_NONE};
    RETURN_APPENDED(scene->nodes, node, desc->name, id, error);
}

static bool share_triangles(const scene_mesh *a, const scene_mesh *b) {
    return a->parts.count > 0 && b->parts.count > 0 && a->parts.items->indices == b->parts.items->indices;
}

rutile_status scene_set_node_mesh(rutile_scene *scene, rutile_id node, rutile_id mesh, rutile_error *error) {
    TRY(check_node_id(scene, node, error));
    TRY(check_id("mesh", mesh, scene->meshes.count, error));
    const scene_deformer *deformer = scene_deformer_of(scene, node);
    if (deformer && mesh != RUTILE_NONE &&
        !share_triangles(&scene->meshes.items[mesh], &scene->meshes.items[deformer->mesh]))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "node %u has a skin or weights, which mesh %u does not fit", node,
                    mesh);
    scene->nodes.items[node].mesh = mesh;
    return RUTILE_OK;
}

rutile_status scene_find_name(const rutile_scene *scene, const name_list *names, const char *kind, const char *wanted,
                              rutile_id *id, rutile_error *error) {
    rutile_error cause;
    if (names_find(names, kind, wanted, id, &cause) == RUTILE_OK) return RUTILE_OK;
    return FAIL(error, RUTILE_BAD_ARGUMENT, "%s: %s", scene_title(scene), cause.message);
}

rutile_status scene_find_node(const rutile_scene *scene, const char *name, rutile_id *id, rutile_error *error) {
    for (size_t i = 0; i < scene->nodes.count; i++) {
        if (!scene->nodes.items[i].name || strcmp(scene->nodes.items[i].name, name) != 0) continue;
        *id = (rutile_id)i;
        return RUTILE_OK;
    }
    return FAIL(error, RUTILE_BAD_ARGUMENT, "%s: there is no node \"%.200s\"", scene_title(scene), name);
}

const rutile_material_desc *scene_material(const rutile_scene *scene, rutile_id material) {
    return material == RUTILE_NONE ? &default_material : &scene->materials.items[material];
}
