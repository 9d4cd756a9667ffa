/* [[object]]: a shape, a cut stone, a mesh, a prefab, or only a place for others. */
#include "formats/scene_file/cuts.h"
#include "formats/scene_file/shapes.h"

#include <string.h>

/* After the kinds of shapes. */
enum { OBJECT_MESH = 24, OBJECT_PREFAB, OBJECT_CUT, OBJECT_GROUP };
#define SHOWN (ANY_SHAPE | 1u << OBJECT_MESH | 1u << OBJECT_PREFAB | 1u << OBJECT_CUT)

typedef struct object_entry {
    rutile_node_desc node;
    double at[3], rotate[3], scale[3];
    rutile_shape_desc shape;
    rutile_stone_desc stone;
    placement_look look;
} object_entry;

#define KEYS_INTO object_entry
static const file_key keys[] = {
    {"name", TEXT(node.name)},
    ENTRY_KEYS,
    {"shape", CHOICE(shape.kind, SHAPE_KINDS)},
    {"mesh", .type = KEY_NAME, .alternatives = "shape"},
    {"prefab", .type = KEY_NAME, .alternatives = "shape|mesh"},
    {"cut", .type = KEY_NAME, .alternatives = "shape|mesh|prefab"},
    {"parent", .type = KEY_NAME},
    {"at", VECTOR(at)},
    {"rotate", KEY_FIELD(KEY_DOUBLES, rotate), KEY_RANGE(rotate, double, -MAX_DEGREES, MAX_DEGREES)},
    {"scale", VECTOR(scale), .accepts_scalar = true},
    {"face_camera", SWITCH(node.face_camera)},
    SHAPE_KEYS,
    {"blend", FLOATS(shape.blend, 0, MAX_LENGTH), .kinds = SHAPE(UNION)},
    {"member", .type = KEY_ENTRIES, .kinds = SHAPE(UNION)},
    {"width", FLOATS(stone.width, MIN_LENGTH, MAX_LENGTH), .kinds = 1u << OBJECT_CUT},
    {"tool", .type = KEY_ENTRIES, .kinds = 1u << OBJECT_CUT},
    {"tiers", .type = KEY_TABLE, .kinds = 1u << OBJECT_CUT},
    {"frosted", .type = KEY_ANY, .kinds = 1u << OBJECT_CUT},
    {"frosting", FLOATS(stone.frosting, 0, 1), .kinds = 1u << OBJECT_CUT},
    {"set", .type = KEY_TABLE, .kinds = 1u << OBJECT_PREFAB},
    {"materials", .type = KEY_TABLE, .kinds = 1u << OBJECT_MESH},
    LOOK_KEYS(SHOWN),
    {"clip", .type = KEY_ANY, .kinds = SHOWN},
    {"content", .type = KEY_ANY, .kinds = SHOWN},
    {"alpha_cutoff", FLOATS(look.alpha_cutoff, 0, 1), .kinds = SHOWN},
};
const key_table toml_object_keys = KEY_TABLE_OF("[[object]]", keys);

static rutile_status find_kind(scene_reader *r, const toml_value *object, const object_entry *read, unsigned *kind) {
    const toml_value *shape = toml_member(object, "shape"), *mesh = toml_member(object, "mesh"),
                     *prefab = toml_member(object, "prefab"), *cut = toml_member(object, "cut");
    const toml_value *selector = shape ? shape : mesh ? mesh : prefab ? prefab : cut;
    *kind = shape ? read->shape.kind : mesh ? OBJECT_MESH : prefab ? OBJECT_PREFAB : cut ? OBJECT_CUT : OBJECT_GROUP;
    if (object == r->model_object.entry)
        return toml_check_kind(r, object, &toml_object_keys, OBJECT_MESH, NULL, "the model");
    const char *kind_name = shape      ? shape->text
                            : selector ? selector->key
                                       : "one without a shape, a cut, a mesh or a prefab";
    return toml_check_kind(r, object, &toml_object_keys, *kind, selector, kind_name);
}

static affine pose_of(const object_entry *read) {
    affine pose = affine_from_degrees(dvec3_of(read->rotate));
    return (affine){pose.x * read->scale[0], pose.y * read->scale[1], pose.z * read->scale[2], dvec3_of(read->at)};
}

static rutile_status add_node(scene_reader *r, const toml_value *object, object_entry *read, rutile_id *node) {
    affine pose = pose_of(read);
    affine_to_matrix(&pose, read->node.matrix);
    return toml_error_at(r->error, object->place, scene_add_node(r->scene, &read->node, node, r->error));
}

rutile_status toml_read_model_object(scene_reader *r, const file_scope *scope, placement_look *look) {
    toml_value *object = r->model_object.entry;
    object_entry read = {.node = default_node, .scale = {1, 1, 1}};
    TRY(toml_read_keys(r, object, &toml_object_keys, &read));
    TRY(find_kind(r, object, &read, &(unsigned){0}));
    TRY(toml_finish_look(r, scope, object, &read.look));
    *look = read.look;
    scene_node *node = &r->scene->nodes.items[0];
    node->to_parent = pose_of(&read);
    node->faces_camera = read.node.face_camera;
    return !read.node.name || (node->name = strdup(read.node.name)) ? RUTILE_OK : FAIL_MEMORY(r->error);
}

rutile_status toml_place_object(scene_reader *r, const file_scope *scope, toml_value *object, rutile_id parent,
                                bool *hidden, node_range *nodes) {
    if (object == r->model_object.entry) { /* which was placed before all others */
        *nodes = r->model_object.nodes;
        *hidden = r->model_object.hidden;
        return RUTILE_OK;
    }
    object_entry read = {.node = default_node, .scale = {1, 1, 1}, .stone = default_stone};
    toml_value *proportions;
    unsigned kind;
    memcpy(&read.shape, &default_shape, sizeof read.shape);
    TRY(toml_count_entry(r, object));
    TRY(toml_take_proportions(r, &object, &proportions));
    TRY(toml_read_keys(r, object, &toml_object_keys, &read));
    TRY(find_kind(r, object, &read, &kind));
    TRY(toml_finish_look(r, scope, object, &read.look));
    placement_look look = toml_look_within(&scope->look, &read.look);
    *hidden = look.hidden |= *hidden;
    if (kind < OBJECT_MESH) {
        TRY(toml_apply_look_to_material(r, scope, &look, RUTILE_NONE, &read.shape.material));
        TRY(toml_intern_shape(r, object, &read.shape, &read.node.mesh));
    }
    rutile_id stone = RUTILE_NONE;
    if (kind == OBJECT_CUT) {
        TRY(toml_intern_stone(r, scope, object, proportions, &look, &read.stone, &stone));
        read.node.mesh = r->scene->stones.models.items[stone].mesh;
    }
    if (look.hidden) read.node.mesh = RUTILE_NONE;
    read.node.parent = parent;
    TRY(add_node(r, object, &read, &nodes->first));
    if (kind == OBJECT_CUT) TRY(scene_note_stone(r->scene, nodes->first, stone, r->error));
    if (kind == OBJECT_MESH) TRY(toml_place_mesh(r, scope, object, &look, nodes->first));
    look.materials = NULL;
    if (kind == OBJECT_PREFAB) TRY(toml_place_prefab(r, scope, object, &look, nodes->first));
    nodes->end = (rutile_id)r->scene->nodes.count;
    return scope->look.contents[0] ? RUTILE_OK : toml_project_contents(r, &look, *nodes);
}
