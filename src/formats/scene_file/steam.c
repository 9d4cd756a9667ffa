/* [[steam]]. */
#include "formats/scene_file/reader.h"

#define MAX_LOOK 1e6f

/* A list of two lists: for x, and for z. */
static rutile_status read_pair(scene_reader *r, toml_value *value, const char *what, size_t count, float *numbers) {
    if (value->type != IS_LIST || value->count != 2)
        return toml_fail_type(r, value, what, "two lists, for x and for z");
    file_key key = {what, KEY_FLOATS, .count = count, .least = -MAX_LOOK, .most = MAX_LOOK};
    for (size_t i = 0; i < 2; i++) TRY(toml_read_value(r, value->items[i], what, &key, numbers + i * count));
    return RUTILE_OK;
}

static rutile_status read_drift(scene_reader *r, toml_value *value, void *drift) {
    return read_pair(r, value, "drift", 2, drift);
}
static rutile_status read_sway(scene_reader *r, toml_value *value, void *sway) {
    return read_pair(r, value, "sway", 5, sway);
}

#define KEYS_INTO rutile_plume_look
static const file_key keys_of_look[] = {
    {"spread", FLOATS(spread, 0, MAX_LOOK)},
    {"drift", CUSTOM(drift, read_drift)},
    {"sway", CUSTOM(sway, read_sway)},
    {"fade", FLOATS(fade, 0, MAX_LOOK)},
    {"grain", FLOATS(grain, 0, MAX_LOOK), .accepts_scalar = true},
    {"lift", FLOATS(lift, -MAX_LOOK, MAX_LOOK)},
    {"churn", FLOATS(churn, -MAX_LOOK, MAX_LOOK)},
    {"warp", FLOATS(warp, -MAX_LOOK, MAX_LOOK)},
    {"threshold", FLOATS(threshold, -MAX_LOOK, MAX_LOOK)},
};
const key_table toml_plume_look_keys = KEY_TABLE_OF("[steam.look]", keys_of_look);
#undef KEYS_INTO

static rutile_status read_look(scene_reader *r, toml_value *value, void *look) {
    if (value->type != IS_TABLE) return toml_fail_type(r, value, "look", "a table");
    return toml_read_keys(r, value, &toml_plume_look_keys, look);
}

#define KEYS_INTO rutile_steam_desc
static const file_key keys_of_steam[] = {
    {"name", .type = KEY_NAME},
    ENTRY_KEYS,
    {"source", VECTOR(source)},
    {"radius", FLOATS(radius, 1e-6f, MAX_LOOK)},
    {"box_lo", VECTOR(box_lo)},
    {"box_hi", VECTOR(box_hi)},
    {"density", FLOATS(density, 0, MAX_LOOK)},
    {"albedo", COLOR(albedo, 1)},
    {"ambient", FLOATS(ambient, 0, MAX_BRIGHTNESS)},
    {"anisotropy", FLOATS(anisotropy, -MAX_PHASE_ANISOTROPY, MAX_PHASE_ANISOTROPY)},
    {"time", FLOATS(time, -MAX_SECONDS, MAX_SECONDS)},
    {"look", CUSTOM(look, read_look)},
};
const key_table toml_steam_keys = KEY_TABLE_OF("[[steam]]", keys_of_steam);

rutile_status toml_add_steam(scene_reader *r, const file_scope *scope) {
    const toml_value *plumes = toml_member(scope->root, "steam");
    for (size_t i = 0; i < toml_count(plumes); i++) {
        toml_value *entry = plumes->items[i];
        if (scope->outer)
            return FAIL_AT(r->error, entry->place, "steam stands in the world, so a prefab cannot hold it");
        rutile_steam_desc steam = default_steam;
        for (int axis = 0; axis < 3; axis++) steam.box_lo[axis] = -(steam.box_hi[axis] = MAX_LENGTH);
        TRY(toml_read_keys(r, entry, &toml_steam_keys, &steam));
        TRY(toml_error_at(r->error, entry->place, scene_add_steam(r->scene, &steam, r->error)));
    }
    return RUTILE_OK;
}
