#include "formats/scene_file/shapes.h"

#include <string.h>

typedef struct member_entry {
    rutile_shape_desc shape;
    rutile_union_member pose;
} member_entry;

#define KEYS_INTO member_entry
static const file_key keys[] = {
    {"shape", CHOICE(shape.kind, SHAPE_KINDS), .is_required = true},
    SHAPE_KEYS,
    {"at", FLOATS(pose.at, -MAX_LENGTH, MAX_LENGTH)},
    {"rotate", FLOATS(pose.rotate, -MAX_DEGREES, MAX_DEGREES)},
};
const key_table toml_member_keys = KEY_TABLE_OF("[[object.member]]", keys);

static rutile_status read_size(scene_reader *r, toml_value *size, rutile_shape_desc *shape) {
    bool is_plane = shape->kind == RUTILE_SHAPE_PLANE;
    const file_key key = {
        .type = KEY_FLOATS, .count = is_plane ? 2 : 3, .least = MIN_LENGTH, .most = MAX_LENGTH, .accepts_scalar = true};
    TRY(toml_read_value(r, size, is_plane ? "a plane's size" : "size", &key, shape->size));
    if (is_plane) shape->size[2] = shape->size[1];
    return RUTILE_OK;
}

static rutile_status read_member(scene_reader *r, toml_value *entry, rutile_union_member *member) {
    member_entry read = {0};
    memcpy(&read.shape, &default_shape, sizeof read.shape);
    TRY(toml_read_keys(r, entry, &toml_member_keys, &read));
    const toml_value *kind = toml_member(entry, "shape");
    if (read.shape.kind < RUTILE_SHAPE_BOX || read.shape.kind > RUTILE_SHAPE_TORUS)
        return FAIL_AT(r->error, kind->place, "a %s cannot be a member of a union", kind->text);
    TRY(toml_check_kind(r, entry, &toml_member_keys, read.shape.kind, kind, kind->text));
    *member = read.pose;
    return toml_intern_shape(r, entry, &read.shape, &member->shape);
}

static rutile_status read_members(scene_reader *r, const toml_value *entry, rutile_shape_desc *shape) {
    const toml_value *members = toml_member(entry, "member");
    if (toml_count(members) != COUNT_OF(shape->members))
        return FAIL_AT(r->error, entry->place, "a union needs two [[object.member]] tables, not %zu",
                       toml_count(members));
    for (size_t i = 0; i < members->count; i++) TRY(read_member(r, members->items[i], &shape->members[i]));
    return RUTILE_OK;
}

rutile_status toml_intern_shape(scene_reader *r, const toml_value *entry, rutile_shape_desc *shape, rutile_id *mesh) {
    toml_value *size = toml_member(entry, "size");
    if (size && shape->kind <= RUTILE_SHAPE_BOX) TRY(read_size(r, size, shape));
    if (shape->kind == RUTILE_SHAPE_UNION) TRY(read_members(r, entry, shape));
    rutile_id *id;
    TRY(toml_memoized_id(r, MEMO_SHAPE, shape, sizeof *shape, &id));
    if (*id == RUTILE_NONE) TRY(toml_error_at(r->error, entry->place, scene_add_shape(r->scene, shape, id, r->error)));
    *mesh = *id;
    return RUTILE_OK;
}
