#include "formats/scene_file/to_json.h"

#include "formats/scene_file/reader.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_place(const void *a, const void *b) {
    toml_place first = (*(toml_value *const *)a)->key_place, second = (*(toml_value *const *)b)->key_place;
    if (first.line != second.line) return first.line < second.line ? -1 : 1;
    return (int)first.column - (int)second.column;
}

/* Reorders the tables, which can then no longer be searched. NULL when memory runs out. */
static json_t *converted(toml_value *value) {
    if (value->type == IS_TEXT) return json_string(value->text);
    if (value->type == IS_SWITCH) return json_boolean(value->number != 0);
    if (value->type == IS_DATE || isnan(value->number)) return json_null();
    if (value->type == IS_NUMBER) return json_real(MAX(MIN(value->number, DBL_MAX), -DBL_MAX));
    bool is_table = value->type == IS_TABLE;
    if (is_table && value->count > 0) qsort(value->items, value->count, sizeof value, by_place);
    json_t *container = is_table ? json_object() : json_array();
    for (size_t i = 0; i < value->count; i++) {
        json_t *item = converted(value->items[i]);
        if (is_table ? json_object_set_new(container, value->items[i]->key, item)
                     : json_array_append_new(container, item)) {
            json_decref(container);
            return NULL;
        }
    }
    return container;
}

rutile_status toml_to_json(const char *name, byte_span file, const rutile_settings *settings, char **text, char **json,
                           rutile_error *error) {
    scene_reader r = {.error = error};
    byte_span decoded;
    toml_value *root;
    *text = *json = NULL;
    rutile_status status = toml_parse_bytes(&r.memory, name, file, &decoded, &root, error);
    if (status == RUTILE_OK && settings) status = toml_override_by_option(&r, settings, "edit", &root);
    if (status == RUTILE_OK) {
        json_t *tree = converted(root);
        *json = json_dumps(tree, JSON_COMPACT);
        *text = *json ? strndup((const char *)decoded.bytes, decoded.size) : NULL;
        json_decref(tree);
    }
    arena_free(&r.memory);
    if (status != RUTILE_OK || *text) return status;
    free(*json);
    *json = NULL;
    return FAIL_MEMORY(error);
}
