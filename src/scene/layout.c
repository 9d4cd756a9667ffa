/* Flattens the scene graph: world transforms, deformed meshes and bounds. */
#include "scene/layout.h"

#include "base/error.h"
#include "scene/digests.h"

#include <math.h>
#include <stdlib.h>

/* The number of instanced triangle corners that may be transformed for exact bounds. Beyond it, an instance's bounds
 * are its mesh's box, transformed. */
#define EXACT_BOUNDS_BUDGET 20000000

typedef struct mesh_boxes {
    dbox all, visible;
} mesh_boxes;

static mesh_boxes moved_boxes(const mesh_boxes *boxes, const affine *transform) {
    mesh_boxes moved = {DBOX_EMPTY, DBOX_EMPTY};
    dbox_join_transformed(&moved.all, &boxes->all, transform);
    if (!dbox_is_empty(&boxes->visible)) dbox_join_transformed(&moved.visible, &boxes->visible, transform);
    return moved;
}

static mesh_boxes boxes_of(const scene_mesh *mesh, const part_opacity *opacities, const affine *transform) {
    if (mesh_is_exact(mesh)) {
        dbox own = shape_bounds(mesh->shape);
        return moved_boxes(&(mesh_boxes){own, isinf(opacities->least_vertex_alpha) ? DBOX_EMPTY : own}, transform);
    }
    mesh_boxes boxes = {DBOX_EMPTY, DBOX_EMPTY};
    for (size_t p = 0; p < mesh->parts.count; p++) {
        const mesh_part *part = &mesh->parts.items[p];
        for (size_t i = 0; i < part->triangle_count; i++) {
            dvec3 corners[3];
            dbox box = placed_triangle(part, i, transform, corners);
            if (dbox_contains(&boxes.visible, &box)) continue;
            dbox_join(&boxes.all, &box);
            if (triangle_is_visible(part, opacities[p], i, corners)) dbox_join(&boxes.visible, &box);
        }
    }
    return boxes;
}

static bool is_in_range(dvec3 point) {
    return fabs(point.x) <= MAX_COORDINATE && fabs(point.y) <= MAX_COORDINATE && fabs(point.z) <= MAX_COORDINATE;
}

static rutile_status fail_out_of_range(const rutile_scene *scene, size_t node, rutile_error *error) {
    const char *name = scene->nodes.items[node].name;
    error_set(error, RUTILE_BAD_ARGUMENT, "node %zu \"%s\" reaches beyond the limit of %g from the origin", node,
              name ? name : "", MAX_COORDINATE);
    return scene->path ? error_in_file(error, RUTILE_BAD_ARGUMENT, "%s", scene->path) : RUTILE_BAD_ARGUMENT;
}

static rutile_status error_in_node(const rutile_scene *scene, size_t node, rutile_status status, rutile_error *error) {
    const char *name = scene->nodes.items[node].name;
    error_at(error, status, "node %zu \"%s\"", node, name ? name : "");
    return scene->path ? error_in_file(error, status, "%s", scene->path) : status;
}

/* A billboard: the node takes the camera's axes, and keeps its position and its parent's scale. */
static affine billboard_transform(const affine *view, const affine *parent, const affine *to_parent) {
    affine turned = {view->x * dvec3_length(parent->x),
                     view->y * dvec3_length(parent->y),
                     view->z * dvec3_length(parent->z),
                     {0, 0, 0}};
    turned = affine_compose(&turned, to_parent);
    turned.origin = affine_point(parent, to_parent->origin);
    return turned;
}

static rutile_status place_nodes(const rutile_scene *scene, const affine *view, affine *to_world, rutile_error *error) {
    for (size_t i = 0; i < scene->nodes.count; i++) {
        const scene_node *node = &scene->nodes.items[i];
        affine *m = &to_world[i];
        *m = node->parent == RUTILE_NONE ? node->to_parent : affine_compose(&to_world[node->parent], &node->to_parent);
        if (view && node->faces_camera)
            *m = billboard_transform(view, node->parent == RUTILE_NONE ? &AFFINE_IDENTITY : &to_world[node->parent],
                                     &node->to_parent);
        if (!is_in_range(m->x) || !is_in_range(m->y) || !is_in_range(m->z) || !is_in_range(m->origin))
            return fail_out_of_range(scene, i, error);
    }
    return RUTILE_OK;
}

/* Data shared by all instances of a mesh, which is the scene's or a deformed copy. */
typedef struct mesh_info {
    const scene_mesh *mesh;
    const deformed_mesh *last_copy;
    size_t triangles, uses;
    const part_opacity *opacities;
    mesh_boxes boxes;
    uint64_t digest; /* 0 until it is needed */
} mesh_info;

typedef struct layout_builder {
    const rutile_scene *scene;
    const affine *to_world; /* for each node */
    mesh_info *info;        /* per mesh, with room for one deformed copy per node that has a deformer */
    size_t deformed_node_count;
    const deformed_mesh **copy_of_node; /* NULL if no node has a deformer */
    bool *moves;                        /* for each node */
    bool only_moving;
    size_t stored_triangles;
    scene_layout *layout;
} layout_builder;

static rutile_status add_copy(layout_builder *p, rutile_id node, mesh_info *source, rutile_error *error) {
    p->stored_triangles += mesh_triangle_count(source->mesh);
    if (p->stored_triangles > RUTILE_MAX_TRIANGLES)
        return FAIL(error, RUTILE_BAD_ARGUMENT,
                    "with its deformed meshes, the scene is beyond the limit of %u triangles", RUTILE_MAX_TRIANGLES);
    deformed_mesh *copy = &p->layout->deformed.items[p->layout->deformed.count++];
    p->info[p->layout->mesh_count++].mesh = &copy->mesh;
    source->last_copy = copy;
    return deform_mesh(p->scene, node, p->to_world, copy, error);
}

/* Consecutive nodes with the same mesh and morph weights share one deformed copy, and so stay instances. */
static rutile_status deform_meshes(layout_builder *p, rutile_error *error) {
    const rutile_scene *scene = p->scene;
    p->copy_of_node = array_zeroed(scene->nodes.count, sizeof(deformed_mesh *));
    if (!p->copy_of_node || !ARRAY_RESERVE(p->layout->deformed, p->deformed_node_count)) return FAIL_MEMORY(error);
    for (rutile_id i = 0; i < scene->nodes.count; i++) {
        const scene_deformer *deformer = scene_deformer_of(scene, i);
        if (!deformer || scene->nodes.items[i].mesh == RUTILE_NONE || !deformer_changes_mesh(deformer)) continue;
        mesh_info *source = &p->info[scene->nodes.items[i].mesh];
        const scene_deformer *last = source->last_copy ? source->last_copy->deformer : NULL;
        if (deformer != last && (deformer->skin != RUTILE_NONE || !last || !deformers_are_equal(deformer, last)))
            TRY(error_in_node(scene, i, add_copy(p, i, source, error), error));
        p->copy_of_node[i] = source->last_copy;
    }
    return RUTILE_OK;
}

/* The instance of a node that has a mesh, without its bounds. */
static placed_mesh placement_of(const layout_builder *p, size_t index) {
    const scene_node *node = &p->scene->nodes.items[index];
    const deformed_mesh *copy = p->copy_of_node ? p->copy_of_node[index] : NULL;
    size_t id = copy ? p->scene->meshes.count + (size_t)(copy - p->layout->deformed.items) : node->mesh;
    placed_mesh placed = {
        .mesh = p->info[id].mesh, .mesh_index = (uint32_t)id, .to_world = p->to_world[index], .node = (rutile_id)index};
    placed.deforms = p->scene->is_posed && node->deformer != RUTILE_NONE;
    placed.moves = placed.deforms || p->moves[index];
    if (copy && copy->deformer->skin != RUTILE_NONE) {
        placed.to_world = AFFINE_IDENTITY;
        placed.to_world.origin = copy->origin;
    }
    return placed;
}

static void find_what_moves(const rutile_scene *scene, bool *moves) {
    for (size_t i = 0; i < scene->animations.driven.count; i++)
        moves[scene->animations.driven.items[i].node] = scene->animations.driven.items[i].is_moved;
    for (size_t i = 0; i < scene->movers.count; i++) moves[scene->movers.items[i].desc.node] = true;
    for (size_t i = 0; i < scene->nodes.count; i++)
        if (scene->nodes.items[i].parent != RUTILE_NONE) moves[i] |= moves[scene->nodes.items[i].parent];
}

static bool is_placed(const layout_builder *p, size_t node) {
    return p->scene->nodes.items[node].mesh != RUTILE_NONE && (!p->only_moving || placement_of(p, node).moves);
}

/* Finds the opacity of each part of the meshes in use. Each material is analysed once. */
static rutile_status find_opacities(const layout_builder *p, rutile_error *error) {
    const rutile_scene *scene = p->scene;
    scene_layout *layout = p->layout;
    size_t parts = 0;
    for (size_t i = 0; i < layout->mesh_count; i++) parts += p->info[i].uses > 0 ? p->info[i].mesh->parts.count : 0;
    if (!ARRAY_RESERVE(layout->opacities, parts + 1)) return FAIL_MEMORY(error);
    struct {
        bool is_known;
        float least_vertex_alpha;
    } *materials = array_zeroed(scene->materials.count + 1, sizeof *materials);
    if (!materials) return FAIL_MEMORY(error);
    for (mesh_info *info = p->info; info < p->info + layout->mesh_count; info++) {
        info->opacities = layout->opacities.items + layout->opacities.count;
        for (size_t i = 0; info->uses > 0 && i < info->mesh->parts.count; i++) {
            const mesh_part *part = &info->mesh->parts.items[i];
            size_t m = MIN(part->material, scene->materials.count);
            if (!materials[m].is_known)
                materials[m].least_vertex_alpha =
                    material_least_vertex_alpha(scene, scene_material(scene, part->material));
            materials[m].is_known = true;
            layout->opacities.items[layout->opacities.count++] =
                part_opacity_from(scene, part, materials[m].least_vertex_alpha);
        }
    }
    free(materials);
    return RUTILE_OK;
}

/* Counts triangles. True if exact bounds are within the budget. */
static bool gather_mesh_info(const layout_builder *p) {
    mesh_info *info = p->info;
    size_t repeated_corners = 0;
    for (size_t i = 0; i < p->layout->mesh_count; i++) {
        info[i].triangles = mesh_triangle_count(info[i].mesh);
        if (info[i].uses > 1) repeated_corners += 3 * info[i].triangles * info[i].uses;
    }
    return repeated_corners <= EXACT_BOUNDS_BUDGET;
}

static bool has_exact_bounds(const mesh_info *info, bool all_exact) { return all_exact || info->uses == 1; }

static uint64_t digest_info(const mesh_info *info, bool all_exact) {
    uint64_t digest = digest_mesh(has_exact_bounds(info, all_exact), info->mesh);
    for (size_t i = 0; i < info->mesh->parts.count; i++)
        digest = DIGEST_NUMBERS(digest, info->opacities[i].least_vertex_alpha, info->opacities[i].is_shadow);
    return digest;
}

static uint64_t digest_placements(const layout_builder *p, bool all_exact) {
    uint64_t digest = 0;
    for (size_t i = 0; i < p->layout->meshes.count; i++) {
        const placed_mesh *placed = &p->layout->meshes.items[i];
        mesh_info *info = &p->info[placed->mesh_index];
        if (info->digest == 0) info->digest = digest_info(info, all_exact);
        digest = digest_affine(DIGEST_WORDS(digest, info->digest, placed->uses), &placed->to_world);
    }
    return digest;
}

static void measure_placements(const layout_builder *p, bool all_exact, mesh_boxes *boxes) {
    for (mesh_info *info = p->info; info < p->info + p->layout->mesh_count; info++)
        if (info->uses > 1 && !all_exact) info->boxes = boxes_of(info->mesh, info->opacities, &AFFINE_IDENTITY);
    for (size_t i = 0; i < p->layout->meshes.count; i++) {
        const placed_mesh *placed = &p->layout->meshes.items[i];
        const mesh_info *info = &p->info[placed->mesh_index];
        boxes[i] = has_exact_bounds(info, all_exact) ? boxes_of(placed->mesh, info->opacities, &placed->to_world)
                                                     : moved_boxes(&info->boxes, &placed->to_world);
    }
}

static rutile_status bound_placements(const layout_builder *p, bool all_exact, rutile_error *error) {
    scene_layout *layout = p->layout;
    mesh_boxes *boxes = array_zeroed(layout->meshes.count, sizeof *boxes);
    if (!boxes) return FAIL_MEMORY(error);
    size_t size = layout->meshes.count * sizeof *boxes;
    layout->cache = p->scene->is_swept || p->only_moving ? NULL : p->scene->cache;
    if (layout->cache) layout->digest = digest_placements(p, all_exact);
    if (!cache_recall(layout->cache, "bounds", layout->digest, boxes, size)) {
        measure_placements(p, all_exact, boxes);
        cache_remember(layout->cache, "bounds", layout->digest, boxes, size);
    }
    rutile_status status = RUTILE_OK;
    for (size_t i = 0; status == RUTILE_OK && i < layout->meshes.count; i++) {
        placed_mesh *placed = &layout->meshes.items[i];
        placed->bounds = boxes[i].all;
        placed->visible_bounds = boxes[i].visible;
        dbox_join(&layout->bounds, &placed->bounds);
        if (!is_in_range(placed->bounds.low) || !is_in_range(placed->bounds.high))
            status = fail_out_of_range(p->scene, placed->node, error);
    }
    free(boxes);
    return status;
}

static rutile_status place_meshes(layout_builder *p, rutile_error *error) {
    const rutile_scene *scene = p->scene;
    scene_layout *layout = p->layout;
    for (size_t i = 0; i < scene->meshes.count; i++) p->info[i].mesh = &scene->meshes.items[i];
    if (p->deformed_node_count > 0) TRY(deform_meshes(p, error));
    if (scene->is_posed) find_what_moves(scene, p->moves);
    for (size_t i = 0; i < scene->nodes.count; i++)
        if (is_placed(p, i)) p->info[placement_of(p, i).mesh_index].uses++;
    TRY(find_opacities(p, error));
    bool all_exact = gather_mesh_info(p);
    for (size_t i = 0; i < scene->nodes.count; i++) {
        if (!is_placed(p, i)) continue;
        placed_mesh placed = placement_of(p, i);
        const mesh_info *info = &p->info[placed.mesh_index];
        if (info->triangles == 0 && !mesh_is_exact(placed.mesh)) continue;
        placed.opacities = info->opacities;
        placed.uses = MAX(info->uses, placed.mesh->least_uses);
        if (!ARRAY_PUSH(layout->meshes, placed)) return FAIL_MEMORY(error);
        layout->triangles += info->triangles;
    }
    return bound_placements(p, all_exact, error);
}

static rutile_status place_lights_and_cameras(const rutile_scene *scene, const affine *to_world, scene_layout *layout,
                                              rutile_error *error) {
    for (size_t i = 0; i < scene->nodes.count; i++) {
        const scene_node *node = &scene->nodes.items[i];
        if (node->light != RUTILE_NONE &&
            !ARRAY_PUSH(layout->lights, (placed_light){&scene->lights.items[node->light], to_world[i]}))
            return FAIL_MEMORY(error);
        if (node->camera == RUTILE_NONE) continue;
        placed_camera placed = {&scene->cameras.items[node->camera], node->name, to_world[i]};
        if (!ARRAY_PUSH(layout->cameras, placed)) return FAIL_MEMORY(error);
        placed_camera *slot = &layout->cameras.items[layout->cameras.count - 1];
        for (; slot > layout->cameras.items && slot[-1].camera > placed.camera; slot--) *slot = slot[-1];
        *slot = placed;
    }
    return RUTILE_OK;
}

static rutile_status place_suns(const scene_sky *sky, scene_layout *layout, rutile_error *error) {
    for (size_t i = 0; i < sky->suns.count; i++) {
        const sky_sun *sun = &sky->suns.items[i];
        if (!ARRAY_PUSH(layout->lights, (placed_light){&sun->light, sky_sun_pose(sun, sky->rotation)}))
            return FAIL_MEMORY(error);
    }
    return RUTILE_OK;
}

bool scene_faces_camera(const rutile_scene *scene) {
    for (size_t i = 0; i < scene->nodes.count; i++)
        if (scene->nodes.items[i].faces_camera) return true;
    return false;
}

static rutile_status create(const rutile_scene *scene, const affine *view, bool only_moving, scene_layout *layout,
                            rutile_error *error) {
    *layout = (scene_layout){.mesh_count = scene->meshes.count, .bounds = DBOX_EMPTY};
    affine *to_world = layout->nodes = array_zeroed(scene->nodes.count, sizeof *to_world);
    size_t deformed_node_count = 0;
    for (size_t i = 0; i < scene->nodes.count; i++)
        deformed_node_count += scene->nodes.items[i].deformer != RUTILE_NONE;
    layout_builder builder = {
        .scene = scene,
        .to_world = to_world,
        .info = array_zeroed(scene->meshes.count + deformed_node_count, sizeof(mesh_info)),
        .deformed_node_count = deformed_node_count,
        .moves = array_zeroed(scene->nodes.count, sizeof(bool)),
        .only_moving = only_moving,
        .stored_triangles = scene->stored_triangles,
        .layout = layout,
    };
    rutile_status status =
        to_world && builder.info && builder.moves ? place_nodes(scene, view, to_world, error) : FAIL_MEMORY(error);
    if (status == RUTILE_OK) status = place_meshes(&builder, error);
    if (status == RUTILE_OK) status = place_lights_and_cameras(scene, to_world, layout, error);
    if (status == RUTILE_OK) status = place_suns(&scene->sky, layout, error);
    free(builder.info);
    free(builder.moves);
    free(builder.copy_of_node);
    if (status != RUTILE_OK) layout_free(layout);
    return status;
}

rutile_status layout_create(const rutile_scene *scene, scene_layout *layout, rutile_error *error) {
    return create(scene, NULL, false, layout, error);
}

rutile_status layout_create_moving(const rutile_scene *scene, scene_layout *layout, rutile_error *error) {
    return create(scene, NULL, true, layout, error);
}

rutile_status layout_create_facing(const rutile_scene *scene, const affine *view, scene_layout *layout,
                                   rutile_error *error) {
    return create(scene, view, false, layout, error);
}

void layout_free(scene_layout *layout) {
    free(layout->opacities.items);
    free(layout->nodes);
    free(layout->meshes.items);
    free(layout->lights.items);
    free(layout->cameras.items);
    for (size_t i = 0; i < layout->deformed.count; i++) mesh_free(&layout->deformed.items[i].mesh);
    free(layout->deformed.items);
    *layout = (scene_layout){0};
}

const char *placed_camera_name(const placed_camera *camera) {
    if (camera->camera->name && *camera->camera->name) return camera->camera->name;
    return camera->node_name ? camera->node_name : "";
}
