/* An object that is another scene file. */
#include "formats/scene_file/reader.h"

/* The prefab's tree under this object's overrides, worked out once however often the object is placed. */
static rutile_status apply_overrides(scene_reader *r, const toml_value *set, file_scope *inner) {
    const toml_value *key[] = {inner->document, set};
    toml_value **known = arena_memo(&r->memory, MEMO_PREFAB, key, sizeof key, sizeof *known);
    if (!known) return FAIL_MEMORY(r->error);
    if (!*known) {
        if (set && set->type != IS_TABLE) return toml_fail_type(r, set, "set", "a table");
        if (set) TRY(toml_override_by_table(r, set, &inner->root));
        TRY(toml_merge_includes(r, &inner->root));
        TRY(toml_check_library(r, inner));
        *known = inner->root;
    }
    inner->root = *known;
    return RUTILE_OK;
}

/* Fills in the trees of a scope that has its `outer`. */
static rutile_status open_prefab(scene_reader *r, const toml_value *object, file_scope *inner) {
    const toml_value *name = toml_member(object, "prefab");
    const char *path;
    TRY(toml_read_path(r, name, "prefab", &path));
    if (!path_has_ending(path, ".toml"))
        return FAIL_AT(r->error, name->place, "a prefab is a scene file, which ends in .toml; a model is a mesh");
    TRY(toml_read_document(r, path, name, &inner->root));
    inner->document = inner->root;
    int depth = 0;
    for (const file_scope *open = inner->outer; open; open = open->outer, depth++)
        if (open->document == inner->document)
            return FAIL_AT(r->error, name->place, "the prefabs form a cycle: %s leads back to itself", path);
    if (depth > MAX_FILE_DEPTH)
        return FAIL_AT(r->error, name->place, "prefabs are nested more than %d deep", MAX_FILE_DEPTH);
    return apply_overrides(r, toml_member(object, "set"), inner);
}

rutile_status toml_place_prefab(scene_reader *r, const file_scope *scope, const toml_value *object,
                                const placement_look *look, rutile_id parent) {
    file_scope inner = {.outer = scope, .parent = parent, .look = *look};
    TRY(open_prefab(r, object, &inner));
    return toml_place_scope(r, &inner);
}

static rutile_status count_placed(scene_reader *r, const file_scope *scope, size_t *total) {
    const toml_value *key[] = {scope->root}, *objects = toml_member(scope->root, "object");
    size_t *known = arena_memo(&r->memory, MEMO_PLACED, key, sizeof key, sizeof *known);
    if (!known) return FAIL_MEMORY(r->error);
    size_t count = *known;
    for (size_t i = 0; *known == 0 && i < toml_count(objects); i++) {
        file_scope inner = {.outer = scope};
        if (toml_member(objects->items[i], "prefab")) {
            TRY(open_prefab(r, objects->items[i], &inner));
            TRY(count_placed(r, &inner, &count));
        }
        TRY(toml_check_totals(r, ++count, objects->items[i]));
    }
    *known = count;
    *total += count;
    for (const char *const *table = (const char *[]){"light", "emitter", "text", NULL}; *table; table++)
        *total += toml_count(toml_member(scope->root, *table));
    return RUTILE_OK;
}

rutile_status toml_check_expansion(scene_reader *r, const file_scope *scope) {
    return count_placed(r, scope, &(size_t){0});
}
