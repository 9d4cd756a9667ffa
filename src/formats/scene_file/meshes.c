/* [mesh.NAME]: a model file, read when it is first placed. */
#include "base/nearest.h"
#include "formats/formats.h"
#include "formats/scene_file/unused.h"
#include "settings/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct node_entry {
    placement_look look;
} node_entry;

#define KEYS_INTO node_entry
static const file_key keys_of_node[] = {LOOK_KEYS(0)};
#undef KEYS_INTO
const key_table toml_mesh_node_keys = KEY_TABLE_OF("[mesh.NAME.nodes.NODE]", keys_of_node);

typedef struct mesh_entry {
    rutile_load_desc load;
    unsigned up;
    rutile_placement_desc placement;
} mesh_entry;

#define KEYS_INTO mesh_entry
static const file_key keys[] = {
    {"file", .type = KEY_NAME, .is_required = true},
    {"node", TEXT(placement.node)},
    {"nodes", .type = KEY_NAMED},
    {"animation", TEXT(placement.animation)},
    {"lights", SWITCH(placement.lights)},
    {"variant", TEXT(load.variant)},
    {"up", CHOICE(up, "y|z")},
    {"crease", FLOATS(load.crease_angle, 0, 180)},
    ENTRY_KEYS,
};
const key_table toml_mesh_keys = KEY_TABLE_OF("[mesh.NAME]", keys);

static rutile_status read_node_look(scene_reader *r, const file_scope *scope, toml_value *entry, placement_look *look) {
    node_entry read = {0};
    TRY(toml_read_keys(r, entry, &toml_mesh_node_keys, &read));
    *look = read.look;
    return entry ? toml_finish_look(r, scope, entry, look) : RUTILE_OK;
}

rutile_status toml_check_meshes(scene_reader *r, const file_scope *scope) {
    const toml_value *meshes = toml_member(scope->root, "mesh");
    for (size_t i = 0; i < toml_count(meshes); i++) {
        TRY(toml_read_keys(r, meshes->items[i], &toml_mesh_keys, &(mesh_entry){0}));
        const toml_value *nodes = toml_member(meshes->items[i], "nodes");
        for (size_t n = 0; n < toml_count(nodes); n++)
            TRY(read_node_look(r, scope, nodes->items[n], &(placement_look){0}));
    }
    return RUTILE_OK;
}

/* --variant applies only to the models that have that variant. */
static rutile_status add_model(scene_reader *r, const char *path, rutile_load_desc load, rutile_id *model) {
    rutile_load_desc preferred = load;
    preferred.variant = r->scene->settings->values.load.variant;
    if (!preferred.variant || formats_add_model(r->scene, path, &preferred, model, NULL) != RUTILE_OK)
        TRY(formats_add_model(r->scene, path, &load, model, r->error));
    const name_list *variants = &r->scene->models.items[*model].source->variants;
    name_list *all = &r->scene->variants;
    for (size_t i = 0; i < variants->count; i++)
        if (names_find(all, "variant", variants->items[i], &(rutile_id){0}, NULL) != RUTILE_OK &&
            !names_add(all, variants->items[i]))
            return FAIL_MEMORY(r->error);
    return RUTILE_OK;
}

static rutile_status use_model(scene_reader *r, const toml_value *file, rutile_load_desc load, rutile_id *model) {
    const char *path;
    TRY(toml_read_path(r, file, file->key, &path));
    char *key;
    int length = asprintf(&key, "%d %d %a %s%c%s", load.up, load.smooth_gems, load.crease_angle,
                          load.variant ? load.variant : "", '\0', path);
    if (length < 0) return FAIL_MEMORY(r->error);
    rutile_id *known;
    rutile_status status = toml_memoized_id(r, MEMO_MODEL, key, (size_t)length, &known);
    free(key);
    TRY(status);
    if (*known == RUTILE_NONE) TRY(toml_error_at(r->error, file->place, add_model(r, path, load, known)));
    *model = *known;
    return RUTILE_OK;
}

static rutile_status check_material_name(scene_reader *r, const scene_model *model, const toml_value *choice) {
    nearest_name nearest = {.wanted = choice->key};
    for (size_t i = 0; i < model->material_count; i++) {
        const char *name = r->scene->materials.items[model->first_material + i].name;
        if (name && strcmp(name, choice->key) == 0) return RUTILE_OK;
        nearest_offer(&nearest, name);
    }
    if (!nearest.name)
        return FAIL_AT(r->error, choice->key_place, "%s has no material with a name", model->source->path);
    return FAIL_AT(r->error, choice->key_place, "%s has no material \"%.200s\"; the nearest is \"%.200s\"",
                   model->source->path, choice->key, nearest.name);
}

static rutile_status check_node_name(scene_reader *r, const scene_model *model, const char *name, toml_place place) {
    return toml_error_at(r->error, place, model_find_node(model, name, &(rutile_id){0}, r->error));
}

static rutile_status check_names(scene_reader *r, const scene_model *model, const toml_value *entry,
                                 const toml_value *object) {
    const toml_value *node = toml_member(entry, "node"), *nodes = toml_member(entry, "nodes");
    const toml_value *animation = toml_member(entry, "animation"), *materials = toml_member(object, "materials");
    if (node) TRY(check_node_name(r, model, node->text, node->place));
    for (size_t i = 0; i < toml_count(nodes); i++)
        TRY(check_node_name(r, model, nodes->items[i]->key, nodes->items[i]->key_place));
    for (size_t i = 0; i < toml_count(materials); i++) TRY(check_material_name(r, model, materials->items[i]));
    if (!animation) return RUTILE_OK;
    const rutile_scene *source = model->source;
    return toml_error_at(
        r->error, animation->place,
        scene_find_name(source, &source->animations.names, "animation", animation->text, &(rutile_id){0}, r->error));
}

/* A node's keys also apply to its descendants. `looks` has room for each of the scene's nodes from `first`. */
static rutile_status apply_node_look(scene_reader *r, const file_scope *scope, const toml_value *nodes,
                                     const placement_look *look, rutile_id first, placement_look *looks) {
    for (rutile_id id = first; id < r->scene->nodes.count; id++) {
        const scene_node *node = &r->scene->nodes.items[id];
        placement_look *own = &looks[id - first];
        TRY(read_node_look(r, scope, node->name ? toml_member(nodes, node->name) : NULL, own));
        if (node->parent >= first) *own = toml_look_within(own, &looks[node->parent - first]);
        placement_look whole = toml_look_within(look, own);
        TRY(toml_apply_look_to_node(r, scope, &whole, id));
    }
    return RUTILE_OK;
}

static rutile_status apply_node_looks(scene_reader *r, const file_scope *scope, const toml_value *nodes,
                                      const placement_look *look, rutile_id first) {
    if (!nodes) {
        for (rutile_id id = first; id < r->scene->nodes.count; id++) TRY(toml_apply_look_to_node(r, scope, look, id));
        return RUTILE_OK;
    }
    placement_look *looks = array_zeroed(r->scene->nodes.count - first, sizeof *looks);
    rutile_status status = looks ? apply_node_look(r, scope, nodes, look, first, looks) : FAIL_MEMORY(r->error);
    free(looks);
    return status;
}

static bool has_light_node(const rutile_scene *model) {
    for (size_t i = 0; i < model->nodes.count; i++)
        if (model->nodes.items[i].light != RUTILE_NONE) return true;
    return false;
}

rutile_status toml_place_mesh(scene_reader *r, const file_scope *scope, const toml_value *object,
                              const placement_look *look, rutile_id parent) {
    const toml_value *name = toml_member(object, "mesh");
    toml_value *entry = toml_entry_named(scope, "mesh", name->text);
    if (!entry && !formats_is_model(name->text)) TRY(toml_find_entry(r, scope, "mesh", name, "mesh", &entry));
    mesh_entry read = {.load = r->scene->settings->values.load, .placement = default_placement};
    read.load.variant = NULL;
    TRY(toml_read_keys(r, entry, &toml_mesh_keys, &read));
    if (toml_member(entry, "crease")) read.load.smooth_gems = true;
    if (toml_member(entry, "up")) read.load.up = (rutile_up_axis)(RUTILE_UP_Y + read.up);
    TRY(use_model(r, entry ? toml_member(entry, "file") : name, read.load, &read.placement.model));
    TRY(check_names(r, &r->scene->models.items[read.placement.model], entry, object));
    const rutile_scene *source = r->scene->models.items[read.placement.model].source;
    WARN_OF_UNUSED(r, entry,
                   {"crease", !source->lacks_normals, .why = "it is only for an OBJ, PLY or STL without normals"},
                   {"lights", !has_light_node(source), .why = "the model has no lamp"});
    rutile_id first = (rutile_id)r->scene->nodes.count;
    read.placement.parent = parent;
    TRY(toml_error_at(r->error, name->place, scene_place_model(r->scene, &read.placement, r->error)));
    return apply_node_looks(r, scope, toml_member(entry, "nodes"), look, first);
}
