/* A scene file that is another file with some flags: `base`, `set` and [render]. */
#include "formats/scene_file/reader.h"
#include "settings/settings.h"

#include <string.h>

static const file_key keys[] = {
    {"format", .type = KEY_ANY}, {"base", .type = KEY_ANY}, {"set", .type = KEY_ANY}, {"render", .type = KEY_ANY}};
static const key_table base_keys = KEY_TABLE_OF("a file with a base", keys);

/* The file's overrides go before those of the command line, so that those win. */
static rutile_status add_overrides(scene_reader *r, toml_value *list) {
    for (size_t i = 0; i < count_of_one_or_more(list); i++) {
        const toml_value *item = one_or_more(list, i);
        TRY(toml_check_text(r, item, "set"));
        TRY(toml_error_at(r->error, item->place,
                          settings_insert_override(r->scene->settings, i, item->text, r->error)));
    }
    return RUTILE_OK;
}

rutile_status toml_read_base(scene_reader *r, toml_value *root, const char **path) {
    TRY(toml_check_keys(r, root, &base_keys));
    TRY(toml_read_settings(r, root));
    if (toml_member(root, "set")) TRY(add_overrides(r, toml_member(root, "set")));
    const toml_value *base = toml_member(root, "base");
    TRY(toml_read_path(r, base, "base", path));
    if (!strpbrk(base->text, "./\\")) *path = base->text; /* a built-in cut */
    return RUTILE_OK;
}

rutile_status toml_refuse_base(scene_reader *r, const toml_value *root) {
    const toml_value *base = toml_member(root, "base"), *set = toml_member(root, "set");
    if (base) return FAIL_AT(r->error, base->key_place, "only the file that is opened may have a base");
    return set ? FAIL_AT(r->error, set->key_place, "set at the top level needs a base") : RUTILE_OK;
}
