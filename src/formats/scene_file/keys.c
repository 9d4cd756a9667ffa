#include "formats/scene_file/keys.h"

#include "base/nearest.h"
#include "formats/scene_file/reader.h"
#include "scene/color.h"
#include "settings/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

rutile_status toml_fail_type(scene_reader *r, const toml_value *value, const char *what, const char *expected) {
    static const char *const types[] = {[IS_TABLE] = "a table",   [IS_LIST] = "a list",      [IS_TEXT] = "a string",
                                        [IS_NUMBER] = "a number", [IS_SWITCH] = "a boolean", [IS_DATE] = "a date"};
    if (value->type == IS_LIST)
        return FAIL_AT(r->error, value->place, "%s must be %s, not a list of %zu", what, expected, value->count);
    return FAIL_AT(r->error, value->place, "%s must be %s, not %s", what, expected, types[value->type]);
}

void toml_warn_of_no_effect(scene_reader *r, const toml_value *value, const char *why) {
    if (r->only_checks) return;
    rutile_error warning;
    toml_error_at(&warning, value->key_place, FAIL(&warning, RUTILE_BAD_FILE, "%s has no effect: %s", value->key, why));
    char cause[sizeof warning.message], line[32] = "";
    snprintf(cause, sizeof cause, "%s %s", value->key, why);
    if (value->key_place.line > 0) snprintf(line, sizeof line, "line %u", value->key_place.line);
    warnings_add_alike(&r->scene->warnings, cause, line, "%s", warning.message);
}

rutile_status toml_check_text(scene_reader *r, const toml_value *value, const char *what) {
    return value->text ? RUTILE_OK : toml_fail_type(r, value, what, "a string");
}

static rutile_status check_tables(scene_reader *r, const toml_value *value, const char *what, toml_type type) {
    if (value->type != type)
        return toml_fail_type(r, value, what,
                              type == IS_LIST ? "a list of tables, each under double brackets" : "a table");
    for (size_t i = 0; i < value->count; i++) {
        const toml_value *item = value->items[i];
        if (item->type == IS_TABLE) continue;
        char name[300];
        snprintf(name, sizeof name, item->key ? "%s.%s" : "each %s", what, item->key);
        return toml_fail_type(r, item, name, "a table");
    }
    return RUTILE_OK;
}

static rutile_status read_number(scene_reader *r, const toml_value *value, const char *what, const file_key *key,
                                 double *number) {
    if (value->type != IS_NUMBER) return toml_fail_type(r, value, what, "a number");
    *number = value->number;
    if (key->type != KEY_INTEGER)
        return toml_error_at(r->error, value->place,
                             check_range(what, (float)*number, key->least, key->most, r->error));
    double most = MIN((double)key->most, UINT32_MAX);
    if (*number == floor(*number) && *number >= key->least && *number <= most) return RUTILE_OK;
    return FAIL_AT(r->error, value->place, "%s is %.15g, but must be a whole number from %.0f to %.0f", what, *number,
                   key->least, most);
}

static rutile_status read_numbers(scene_reader *r, const toml_value *value, const char *what, const file_key *key,
                                  void *field) {
    bool is_one = key->count == 1 || (key->accepts_scalar && value->type == IS_NUMBER);
    if (!is_one && (value->type != IS_LIST || value->count != key->count)) {
        char expected[64];
        snprintf(expected, sizeof expected, "a list of %zu numbers%s", key->count,
                 key->accepts_scalar ? ", or one number" : "");
        return toml_fail_type(r, value, what, expected);
    }
    for (size_t i = 0; i < key->count; i++) {
        double number = 0;
        TRY(read_number(r, is_one ? value : value->items[i], what, key, &number));
        if (key->type == KEY_INTEGER)
            ((uint32_t *)field)[i] = (uint32_t)number;
        else if (key->type == KEY_DOUBLES)
            ((double *)field)[i] = number;
        else
            ((float *)field)[i] = (float)number;
    }
    return RUTILE_OK;
}

static rutile_status read_srgb(scene_reader *r, const toml_value *value, const char *what, float color[3]) {
    if (!parse_hex_color(value->text, 3, color))
        return FAIL_AT(r->error, value->place, "%s is \"%.40s\", but must be [r, g, b], one number or \"#rrggbb\"",
                       what, value->text);
    for (int i = 0; i < 3; i++) color[i] = linear_from_srgb(color[i]);
    return RUTILE_OK;
}

static rutile_status read_choice(scene_reader *r, const toml_value *value, const char *what, const char *choices,
                                 unsigned *index) {
    TRY(toml_check_text(r, value, what));
    if (parse_choice(value->text, choices, index)) return RUTILE_OK;
    char *words = arena_adopt(&r->memory, strdup(choices));
    if (!words) return FAIL_MEMORY(r->error);
    nearest_name nearest = {.wanted = value->text};
    while (words) nearest_offer(&nearest, strsep(&words, "|"));
    return FAIL_AT(r->error, value->place, "%s is \"%.100s\", but must be one of %s; the nearest is %s", what,
                   value->text, choices, nearest.name);
}

rutile_status toml_read_value(scene_reader *r, toml_value *value, const char *what, const file_key *key, void *field) {
    switch (key->type) {
    case KEY_ANY: return RUTILE_OK;
    case KEY_NAME: return toml_check_text(r, value, what);
    case KEY_TABLE: return value->type == IS_TABLE ? RUTILE_OK : toml_fail_type(r, value, what, "a table");
    case KEY_ENTRIES: return check_tables(r, value, what, IS_LIST);
    case KEY_NAMED: return check_tables(r, value, what, IS_TABLE);
    case KEY_SWITCH:
        *(bool *)field = value->number != 0;
        return value->type == IS_SWITCH ? RUTILE_OK : toml_fail_type(r, value, what, "true or false");
    case KEY_TEXT: *(const char **)field = value->text; return toml_check_text(r, value, what);
    case KEY_CHOICE: return read_choice(r, value, what, key->choices, field);
    case KEY_CUSTOM: return key->read(r, value, field);
    default:
        if (key->type == KEY_COLOR && value->type == IS_TEXT) return read_srgb(r, value, what, field);
        return read_numbers(r, value, what, key, field);
    }
}

const file_key *toml_key_named(const key_table *keys, const char *name) {
    for (const file_key *key = keys->keys; key < keys->keys + keys->count; key++)
        if (strcmp(key->name, name) == 0) return key;
    return NULL;
}

static rutile_status fail_unknown(scene_reader *r, const toml_value *member, const key_table *keys) {
    nearest_name nearest = {.wanted = member->key};
    for (size_t i = 0; i < keys->count; i++) nearest_offer(&nearest, keys->keys[i].name);
    return FAIL_AT(r->error, member->key_place, "unknown key \"%.200s\" in %s; the nearest is %s", member->key,
                   keys->title, nearest.name);
}

/* Of two alternative keys, an override removes the file's. This changes only the override's copy of the table. */
static rutile_status resolve_alternatives(scene_reader *r, toml_value *table, const file_key *key) {
    const toml_value *own = toml_member(table, key->name);
    for (size_t i = table->count; own && i-- > 0;) {
        const toml_value *rival = table->items[i];
        if (!parse_choice(rival->key, key->alternatives, &(unsigned){0})) continue;
        if (rival->is_override == own->is_override)
            return FAIL_AT(r->error, own->key_place, "%s and %s cannot both be given", own->key, rival->key);
        toml_remove(table, (own->is_override ? rival : own)->key);
        if (!own->is_override) break;
    }
    return RUTILE_OK;
}

rutile_status toml_read_keys(scene_reader *r, toml_value *table, const key_table *keys, void *into) {
    if (!table) return RUTILE_OK;
    if (table->type != IS_TABLE) return toml_fail_type(r, table, table->key ? table->key : keys->title, "a table");
    for (size_t i = 0; i < table->count; i++)
        if (!toml_key_named(keys, table->items[i]->key)) return fail_unknown(r, table->items[i], keys);
    const file_key *end = keys->keys + keys->count;
    for (const file_key *key = keys->keys; key < end; key++)
        if (key->alternatives) TRY(resolve_alternatives(r, table, key));
    for (const file_key *key = keys->keys; key < end; key++) {
        toml_value *value = toml_member(table, key->name);
        if (value)
            TRY(toml_read_value(r, value, key->name, key, (char *)into + key->offset));
        else if (key->is_required)
            return FAIL_AT(r->error, table->place, "%s needs the key %s", keys->title, key->name);
    }
    return RUTILE_OK;
}

rutile_status toml_check_kind(scene_reader *r, const toml_value *table, const key_table *keys, unsigned kind,
                              const toml_value *selector, const char *kind_name) {
    for (size_t i = 0; i < table->count; i++) {
        const toml_value *member = table->items[i];
        uint32_t kinds = toml_key_named(keys, member->key)->kinds;
        if (kinds == 0 || (kinds >> kind & 1) || (selector && selector->is_override && !member->is_override)) continue;
        char used[400] = "";
        for (size_t k = 0, length = 0; k < keys->count && length < sizeof used; k++)
            if (keys->keys[k].kinds >> kind & 1)
                length += (size_t)snprintf(used + length, sizeof used - length, "%s%s", length ? ", " : "; it takes ",
                                           keys->keys[k].name);
        return FAIL_AT(r->error, member->key_place, "%s: %s has no use for %s%s", keys->title, kind_name, member->key,
                       used);
    }
    return RUTILE_OK;
}
