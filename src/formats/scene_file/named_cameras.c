/* [cameras.NAME]: a view that --camera can choose, in the keys of [render]. */
#include "formats/scene_file/reader.h"
#include "settings/settings.h"

static const file_key keys[] = {
    {"look_from", .type = KEY_ANY}, {"look_at", .type = KEY_ANY},  {"fov", .type = KEY_ANY},
    {"focus", .type = KEY_ANY},     {"aperture", .type = KEY_ANY}, {"projection", .type = KEY_ANY},
    {"orbit", .type = KEY_ANY},     {"fill", .type = KEY_ANY},
};
const key_table toml_named_camera_keys = KEY_TABLE_OF("[cameras.NAME]", keys);

/* A copy of `render`, which may be NULL, with the view of `camera`. A flag replaces all of the file's view, and a key
 * only fills it in. */
static toml_value *with_view(arena *memory, const toml_value *render, const toml_value *camera, bool is_flag) {
    toml_value *own = render ? toml_copy(memory, render) : toml_new(memory, IS_TABLE, "render", camera->place);
    if (!own) return NULL;
    toml_remove(own, "camera");
    if (is_flag) toml_remove(own, "angles");
    for (size_t i = 0; is_flag && i < COUNT_OF(keys); i++) toml_remove(own, keys[i].name);
    for (size_t i = 0; i < camera->count; i++)
        if (!toml_member(own, camera->items[i]->key) && !toml_put(memory, own, camera->items[i])) return NULL;
    return own;
}

rutile_status toml_take_named_camera(scene_reader *r, toml_value **root) {
    const toml_value *cameras = toml_member(*root, "cameras"), *render = toml_member(*root, "render");
    for (size_t i = 0; i < toml_count(cameras); i++)
        TRY(toml_check_keys(r, cameras->items[i], &toml_named_camera_keys));
    const toml_value *key = toml_member(render, "camera");
    const char *flag = r->scene->settings->values.render.camera, *name = flag ?: key ? key->text : NULL;
    const toml_value *camera = name ? toml_member(cameras, name) : NULL;
    if (!camera) return RUTILE_OK;
    toml_value *changed = with_view(&r->memory, render, camera, flag);
    settings_drop_camera(r->scene->settings);
    *root = toml_copy(&r->memory, *root);
    return changed && *root && toml_put(&r->memory, *root, changed) ? RUTILE_OK : FAIL_MEMORY(r->error);
}
