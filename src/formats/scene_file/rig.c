/* [rig]. */
#include "formats/scene_file/unused.h"
#include "settings/settings.h"

#define KEYS_INTO rutile_rig_desc
static const file_key keys_of_rig[] = {
    {"key", FLOATS(key, 0, MAX_TINT)},           {"fill", FLOATS(fill, 0, MAX_TINT)},
    {"rim", FLOATS(rim, 0, MAX_TINT)},           {"key_from", FLOATS(key_from, -1e3f, 1e3f)},
    {"key_color", COLOR(key_color, MAX_TINT)},   {"rim_color", .type = KEY_ANY},
    {"strength", FLOATS(strength, 0, MAX_TINT)}, {"turn", FLOATS(turn, -MAX_DEGREES, MAX_DEGREES)},
};
const key_table toml_rig_keys = KEY_TABLE_OF("[rig]", keys_of_rig);

/* A colour, or a list of one or two. */
static rutile_status read_rim_colors(scene_reader *r, toml_value *value, rutile_rig_desc *rig) {
    const file_key *color = toml_key_named(&toml_rig_keys, "key_color");
    if (value->type != IS_LIST || value->count == 0 || value->count > 2)
        return toml_read_value(r, value, "rim_color", color, rig->rim_color[0]);
    for (size_t i = 0; i < value->count; i++)
        TRY(toml_read_value(r, value->items[i], "rim_color", color, rig->rim_color[i]));
    rig->has_second_rim = value->count == 2;
    return RUTILE_OK;
}

rutile_status toml_set_rig(scene_reader *r, toml_value *root, rutile_sky_kind sky) {
    toml_value *table = toml_member(root, "rig"), *rim_color = toml_member(table, "rim_color");
    if (!table) return RUTILE_OK;
    rutile_rig_desc rig = default_rig;
    TRY(toml_read_keys(r, table, &toml_rig_keys, &rig));
    if (rim_color) TRY(read_rim_colors(r, rim_color, &rig));
    WARN_OF_UNUSED(
        r, table, {"key_color", rig.key == 0, .why = "key is 0"}, {"rim_color", rig.rim == 0, .why = "rim is 0"},
        {"strength|turn",
         sky != RUTILE_SKY_AUTO && sky != RUTILE_SKY_STUDIO && r->scene->settings->values.env == RUTILE_SKY_AUTO,
         .why = "[sky] replaces the rig's room"});
    return toml_error_at(r->error, table->place, scene_set_light_rig(r->scene, &rig, r->error));
}
