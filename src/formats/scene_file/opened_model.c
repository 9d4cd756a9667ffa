/* --set on a model that is opened in place of a scene. The model is object 0, unless that is given a shape, a mesh, a
 * prefab or a cut. */
#include "formats/formats.h"
#include "formats/scene_file/unused.h"
#include "settings/settings.h"

#include <string.h>

bool toml_brings_geometry(const toml_value *object) {
    return toml_member(object, "shape") || toml_member(object, "mesh") || toml_member(object, "prefab") ||
           toml_member(object, "cut");
}

void toml_find_model_object(scene_reader *r, const toml_value *root) {
    const toml_value *objects = toml_member(root, "object");
    if (!objects || objects->type != IS_LIST || objects->count == 0 || objects->items[0]->type != IS_TABLE) return;
    if (!toml_brings_geometry(objects->items[0])) r->model_object.entry = objects->items[0];
}

/* Moves the node's camera to a new root, in the same place. */
static rutile_status detach_camera(scene_reader *r, rutile_id id) {
    scene_node *nodes = r->scene->nodes.items;
    rutile_node_desc node = default_node;
    node.name = nodes[id].name;
    node.camera = nodes[id].camera;
    nodes[id].camera = RUTILE_NONE;
    affine pose = AFFINE_IDENTITY;
    for (; id != RUTILE_NONE; id = nodes[id].parent) pose = affine_compose(&nodes[id].to_parent, &pose);
    affine_to_matrix(&pose, node.matrix);
    return scene_add_node(r->scene, &node, NULL, r->error);
}

/* Makes node 0 the parent of the model. Its cameras stay out, or moving the model would not change the picture. */
static rutile_status group_model(scene_reader *r, rutile_id end) {
    rutile_scene *scene = r->scene;
    enum { HAS_CAMERA = 1, HAS_MESH_OR_LIGHT = 2 };
    uint8_t *trees = arena_allocate(&r->memory, end, 1);
    rutile_id *roots = arena_allocate(&r->memory, end, sizeof *roots);
    if (!trees || !roots) return FAIL_MEMORY(r->error);
    memset(trees, 0, end);
    for (rutile_id id = 1; id < end; id++) {
        const scene_node *node = &scene->nodes.items[id];
        roots[id] = node->parent == RUTILE_NONE ? id : roots[node->parent];
        if (node->camera != RUTILE_NONE) trees[roots[id]] |= HAS_CAMERA;
        if (node->mesh != RUTILE_NONE || node->light != RUTILE_NONE) trees[roots[id]] |= HAS_MESH_OR_LIGHT;
    }
    for (rutile_id id = 1; id < end; id++) {
        if (trees[roots[id]] == HAS_CAMERA) continue;
        if (scene->nodes.items[id].camera != RUTILE_NONE) TRY(detach_camera(r, id));
        if (roots[id] == id) scene->nodes.items[id].parent = 0;
    }
    return RUTILE_OK;
}

static bool has_material(const rutile_scene *scene, const char *name) {
    for (size_t i = 0; i < scene->materials.count; i++)
        if (scene->materials.items[i].name && strcmp(scene->materials.items[i].name, name) == 0) return true;
    return false;
}

static void warn_of_unused(scene_reader *r, const toml_value *object) {
    const toml_value *materials = toml_member(object, "materials");
    for (size_t i = 0; materials && materials->type == IS_TABLE && i < materials->count; i++)
        if (!has_material(r->scene, materials->items[i]->key))
            toml_warn_of_no_effect(r, materials->items[i], "the model has no material of that name");
    WARN_OF_UNUSED(r, object, {"parent", true, .why = "nothing can carry the model that is opened"});
}

rutile_status toml_place_opened_model(scene_reader *r, const file_scope *scope, const char *path) {
    rutile_scene *scene = r->scene;
    model_object *object = &r->model_object;
    placement_look look = scope->look;
    if (object->entry) TRY(scene_add_node(scene, &default_node, NULL, r->error));
    TRY(formats_read_model(path, &scene->settings->values.load, scene, r->error));
    object->nodes = (node_range){0, (rutile_id)scene->nodes.count};
    if (object->entry) {
        warn_of_unused(r, object->entry);
        TRY(group_model(r, object->nodes.end));
        TRY(toml_read_model_object(r, scope, &look));
    } else if (!toml_member(scope->root, "materials")) {
        return RUTILE_OK;
    }
    object->hidden = look.hidden;
    for (rutile_id node = 0; node < object->nodes.end; node++) TRY(toml_apply_look_to_node(r, scope, &look, node));
    return toml_project_contents(r, &look, object->nodes);
}
