/* [[mover]]. */
#include "formats/scene_file/unused.h"

#define KEYS_INTO rutile_mover_desc
static const file_key keys[] = {
    {"name", .type = KEY_NAME},
    ENTRY_KEYS,
    {"objects", .type = KEY_ANY, .is_required = true},
    {"kind", CHOICE(kind, "turn|slide")},
    {"pivot", VECTOR(pivot)},
    {"axis", FLOATS(axis, -MAX_LENGTH, MAX_LENGTH)},
    {"travel", FLOATS(travel, -MAX_LENGTH, MAX_LENGTH), .is_required = true},
    {"period", FLOATS(period, 1 / MAX_SECONDS, MAX_SECONDS)},
    {"offset", FLOATS(offset, -MAX_SECONDS, MAX_SECONDS)},
    {"motion", CHOICE(motion, "swing|loop|once")},
};
const key_table toml_mover_keys = KEY_TABLE_OF("[[mover]]", keys);

rutile_status toml_add_movers(scene_reader *r, const file_scope *scope) {
    const toml_value *movers = toml_member(scope->root, "mover");
    for (size_t i = 0; i < toml_count(movers); i++) {
        toml_value *entry = movers->items[i];
        rutile_mover_desc mover = default_mover;
        TRY(toml_read_keys(r, entry, &toml_mover_keys, &mover));
        WARN_OF_UNUSED(r, entry, {"pivot", mover.kind == RUTILE_MOVER_SLIDE, .why = "a slide has no pivot"});
        toml_value *objects = toml_member(entry, "objects");
        const toml_value *axis = toml_member(entry, "axis");
        for (size_t o = 0; o < count_of_one_or_more(objects); o++) {
            TRY(toml_count_entry(r, entry));
            TRY(toml_find_object(r, scope, one_or_more(objects, o), "each of objects", &mover.node, NULL));
            TRY(toml_error_at(r->error, (axis ? axis : entry)->place, scene_add_mover(r->scene, &mover, r->error)));
        }
    }
    return RUTILE_OK;
}
