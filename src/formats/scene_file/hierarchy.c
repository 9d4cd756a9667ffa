/* The objects of one file by their names, and in an order in which parents come first. */
#include "base/nearest.h"
#include "formats/scene_file/unused.h"

#include <stdlib.h>
#include <string.h>

typedef struct object_label {
    const toml_value *name; /* or id */
    size_t object;
} object_label;

typedef struct object_state {
    enum { UNPLACED, WAITING, PLACED } progress;
    size_t waiting_child;
    node_range nodes;
    bool hidden;
} object_state;

/* The index and its labels are a single allocation. */
struct object_index {
    object_state *states;
    size_t label_count;
    object_label labels[]; /* sorted by text, then by object */
};

static int compare_labels(const void *first, const void *second) {
    const object_label *a = first, *b = second;
    int order = strcmp(a->name->text, b->name->text);
    return order != 0 ? order : (a->object > b->object) - (a->object < b->object);
}

static rutile_status index_objects(scene_reader *r, file_scope *scope, const toml_value *objects) {
    static const char *const keys[] = {"name", "id"};
    size_t count = toml_count(objects), room = COUNT_OF(keys) * count;
    object_index *index = scope->objects =
        calloc(1, sizeof *index + room * sizeof(object_label) + count * sizeof(object_state));
    if (!index) return FAIL_MEMORY(r->error);
    index->states = (object_state *)(index->labels + room);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < COUNT_OF(keys); k++) {
            const toml_value *name = toml_member(objects->items[i], keys[k]);
            if (!name) continue;
            TRY(toml_check_text(r, name, keys[k]));
            index->labels[index->label_count++] = (object_label){name, i};
        }
    }
    qsort(index->labels, index->label_count, sizeof *index->labels, compare_labels);
    return RUTILE_OK;
}

static rutile_status fail_unknown(scene_reader *r, const object_index *index, const toml_value *name) {
    nearest_name nearest = {.wanted = name->text};
    for (size_t i = 0; i < index->label_count; i++) nearest_offer(&nearest, index->labels[i].name->text);
    if (!nearest.name)
        return FAIL_AT(r->error, name->place, "there is no object \"%.200s\": none has a name", name->text);
    return FAIL_AT(r->error, name->place, "there is no object \"%.200s\"; the nearest is \"%.200s\"", name->text,
                   nearest.name);
}

static rutile_status find_index(scene_reader *r, const object_index *index, const toml_value *name, const char *what,
                                size_t *object) {
    TRY(toml_check_text(r, name, what));
    const object_label *label = index->labels, *end = label + index->label_count;
    for (const object_label *high = end; label < high;) {
        const object_label *middle = label + (high - label) / 2;
        if (strcmp(middle->name->text, name->text) < 0)
            label = middle + 1;
        else
            high = middle;
    }
    if (label == end || strcmp(label->name->text, name->text) != 0) return fail_unknown(r, index, name);
    *object = label->object;
    for (const object_label *twin = label; twin < end && strcmp(twin->name->text, name->text) == 0; twin++)
        if (twin->object != *object)
            return FAIL_AT(r->error, name->place, "two objects are called \"%.200s\", on lines %u and %u", name->text,
                           label->name->place.line, twin->name->place.line);
    return RUTILE_OK;
}

rutile_status toml_find_object_nodes(scene_reader *r, const file_scope *scope, const toml_value *name, const char *what,
                                     node_range *nodes, bool *hidden) {
    size_t object = 0;
    TRY(find_index(r, scope->objects, name, what, &object));
    *nodes = scope->objects->states[object].nodes;
    if (hidden) *hidden = scope->objects->states[object].hidden;
    return RUTILE_OK;
}

rutile_status toml_find_object(scene_reader *r, const file_scope *scope, const toml_value *name, const char *what,
                               rutile_id *node, bool *hidden) {
    node_range nodes;
    TRY(toml_find_object_nodes(r, scope, name, what, &nodes, hidden));
    *node = nodes.first;
    return RUTILE_OK;
}

rutile_status toml_find_parent(scene_reader *r, const file_scope *scope, const toml_value *entry, rutile_id *node,
                               bool *hidden) {
    const toml_value *name = toml_member(entry, "parent");
    if (name) return toml_find_object(r, scope, name, "parent", node, hidden);
    *node = scope->parent;
    if (hidden) *hidden = scope->look.hidden;
    return RUTILE_OK;
}

/* Moves `*object` to its highest ancestor that is not placed yet, and records the path back down. */
static rutile_status climb(scene_reader *r, const object_index *index, const toml_value *objects, size_t *object) {
    for (size_t parent = 0;; *object = parent) {
        index->states[*object].progress = WAITING;
        const toml_value *name = toml_member(objects->items[*object], "parent");
        if (!name) return RUTILE_OK;
        TRY(find_index(r, index, name, "parent", &parent));
        if (index->states[parent].progress == PLACED) return RUTILE_OK;
        if (index->states[parent].progress == WAITING)
            return FAIL_AT(r->error, name->place, "the parents form a cycle: \"%.200s\" is its own ancestor",
                           name->text);
        index->states[parent].waiting_child = *object;
    }
}

/* For the scene's survey. An opened model is object 0 even if the list is empty. */
static rutile_status keep_objects(scene_reader *r, const toml_value *objects, const object_state *states) {
    rutile_scene *scene = r->scene;
    size_t count = toml_count(objects);
    if (!ARRAY_RESERVE(scene->objects, count + 1)) return FAIL_MEMORY(r->error);
    for (size_t i = 0; i < count; i++) {
        bool places_model = objects->items[i] == r->model_object.entry || toml_member(objects->items[i], "mesh");
        scene->objects.items[scene->objects.count++] =
            (scene_object){states[i].nodes.first, states[i].nodes.end, true, places_model};
    }
    if (count == 0 && r->model_object.nodes.end > 0)
        scene->objects.items[scene->objects.count++] = (scene_object){0, r->model_object.nodes.end, false, true};
    return RUTILE_OK;
}

rutile_status toml_place_objects(scene_reader *r, file_scope *scope) {
    const toml_value *objects = toml_member(scope->root, "object");
    TRY(index_objects(r, scope, objects));
    object_state *states = scope->objects->states;
    for (size_t i = 0; i < toml_count(objects); i++) {
        size_t next = i;
        if (states[i].progress != PLACED) TRY(climb(r, scope->objects, objects, &next));
        for (; states[i].progress != PLACED; next = states[next].waiting_child) {
            rutile_id parent;
            TRY(toml_find_parent(r, scope, objects->items[next], &parent, &states[next].hidden));
            TRY(toml_place_object(r, scope, objects->items[next], parent, &states[next].hidden, &states[next].nodes));
            if (!scope->outer) scene_note_object(r->scene, states[next].nodes.first, (rutile_id)next);
            states[next].progress = PLACED;
        }
    }
    return scope->outer ? RUTILE_OK : keep_objects(r, objects, states);
}

rutile_status toml_warn_of_empty_objects(scene_reader *r, const file_scope *scope) {
    const toml_value *objects = toml_member(scope->root, "object");
    const scene_node *nodes = r->scene->nodes.items;
    bool *is_parent = array_zeroed(r->scene->nodes.count, sizeof *is_parent);
    if (!is_parent) return FAIL_MEMORY(r->error);
    for (size_t i = 0; i < r->scene->nodes.count; i++)
        if (nodes[i].parent != RUTILE_NONE) is_parent[nodes[i].parent] = true;
    for (size_t i = 0; i < toml_count(objects); i++) {
        const object_state *state = &scope->objects->states[i];
        bool is_empty =
            !state->hidden && nodes[state->nodes.first].mesh == RUTILE_NONE && !is_parent[state->nodes.first];
        WARN_OF_UNUSED(r, objects->items[i],
                       {"at|rotate|scale|face_camera", is_empty, .why = "the object shows and carries nothing"});
    }
    free(is_parent);
    return RUTILE_OK;
}
