/* Reads typed values from a legacy scene's tree, and adds locations to error messages. */
#include "formats/legacy/reader.h"
#include "scene/checks.h"

#include <float.h>
#include <string.h>
#include <strings.h>

bool legacy_is_same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (strncasecmp(a, b, 1) != 0) return false;
        if (!*a) return true;
    }
}

const json_t *legacy_member(const json_t *table, const char *key) {
    json_t *value = json_object_get(table, key);
    if (value) return value;
    const char *written;
    json_object_foreach((json_t *)table, written, value) {
        if (legacy_is_same_name(written, key)) return value;
    }
    return NULL;
}

rutile_status legacy_number_in_range(legacy_reader *r, const json_t *table, const char *key, double least, double most,
                                     double *number) {
    const json_t *value = legacy_member(table, key);
    if (!value) return RUTILE_OK;
    if (!json_is_number(value)) return BAD(r, "%s must be a number", key);
    *number = json_number_value(value);
    if (*number >= least && *number <= most) return RUTILE_OK;
    return BAD(r, "%s is %.9g, but must be from %.7g to %.7g", key, *number, least, most);
}

rutile_status legacy_number(legacy_reader *r, const json_t *table, const char *key, double *number) {
    return legacy_number_in_range(r, table, key, -FLT_MAX, FLT_MAX, number);
}

rutile_status legacy_length(legacy_reader *r, const json_t *table, const char *key, double *length) {
    return legacy_number_in_range(r, table, key, MIN_LENGTH, MAX_COORDINATE, length);
}

bool legacy_to_numbers(const json_t *value, const char *const *names, size_t count, double *numbers) {
    if (json_is_array(value) && json_array_size(value) != count) return false;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : legacy_member(value, names[i]);
        if (!json_is_number(item)) return false;
        numbers[i] = json_number_value(item);
    }
    return true;
}

static bool to_triple(const json_t *value, const char *const names[3], double least, double most, dvec3 *triple) {
    double numbers[3];
    if (!legacy_to_numbers(value, names, 3, numbers)) return false;
    for (int i = 0; i < 3; i++)
        if (numbers[i] < least || numbers[i] > most) return false;
    *triple = (dvec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

bool legacy_to_vector(const json_t *value, dvec3 *vector) {
    return to_triple(value, (const char *[]){"x", "y", "z"}, -MAX_COORDINATE, MAX_COORDINATE, vector);
}

rutile_status legacy_vector(legacy_reader *r, const json_t *table, const char *key, dvec3 *vector) {
    const json_t *value = legacy_member(table, key);
    if (!value || legacy_to_vector(value, vector)) return RUTILE_OK;
    return BAD(r, "%s must be three numbers, x, y and z, within %g", key, MAX_COORDINATE);
}

rutile_status legacy_color(legacy_reader *r, const json_t *table, const char *key, dvec3 *color) {
    const json_t *value = legacy_member(table, key);
    if (!value) return RUTILE_OK;
    if (!to_triple(value, (const char *[]){"r", "g", "b"}, 0, 255, color))
        return BAD(r, "%s must be three numbers, r, g and b, from 0 to 255", key);
    *color /= 255;
    return RUTILE_OK;
}

rutile_status legacy_text(legacy_reader *r, const json_t *table, const char *key, const char **text) {
    const json_t *value = legacy_member(table, key);
    if (value && !json_is_string(value)) return BAD(r, "%s must be a string", key);
    if (value) *text = json_string_value(value);
    return RUTILE_OK;
}

rutile_status legacy_list(legacy_reader *r, const json_t *table, const char *key, const json_t **list) {
    *list = legacy_member(table, key);
    return !*list || json_is_array(*list) ? RUTILE_OK : BAD(r, "%s must be a list", key);
}

rutile_status legacy_require(legacy_reader *r, const json_t *table, const char *const *keys) {
    for (; *keys; keys++)
        if (!legacy_member(table, *keys)) return BAD(r, "the key %s is missing", *keys);
    return RUTILE_OK;
}

const char *legacy_either(const json_t *table, const char *key, const char *other) {
    return legacy_member(table, key) || !legacy_member(table, other) ? key : other;
}

rutile_status legacy_locate_error(legacy_reader *r, const json_t *entry, rutile_status status) {
    if (status == RUTILE_OK) return status;
    const char *name = json_string_value(legacy_member(entry, "name"));
    const json_t *line = r->has_lines ? json_object_get(entry, LINE_KEY) : NULL;
    if (name)
        error_at(r->error, status, "%s \"%.80s\"", r->place, name);
    else if (*r->place)
        error_at(r->error, status, "%s", r->place);
    if (line) error_at(r->error, status, "line %d", (int)json_integer_value(line));
    return error_in_file(r->error, status, "%s", r->scene->path);
}

static bool is_fatal(const legacy_reader *r, rutile_status status) {
    return r->must_stop || status == RUTILE_OUT_OF_MEMORY;
}

rutile_status legacy_warn_and_continue(legacy_reader *r, const json_t *entry, rutile_status status,
                                       const char *consequence) {
    if (status == RUTILE_OK || is_fatal(r, status)) return status;
    const char *reason = strrchr(r->error->message, ':');
    char cause[2 * sizeof r->error->message];
    snprintf(cause, sizeof cause, "%s; %s", reason ? reason : r->error->message, consequence);
    legacy_locate_error(r, entry, status);
    warnings_add_alike(&r->scene->warnings, cause, r->place, "%s; %s", r->error->message, consequence);
    return RUTILE_OK;
}

rutile_status legacy_each(legacy_reader *r, const json_t *table, const char *key, entry_reader *read,
                          const void *context) {
    const json_t *list;
    TRY(legacy_list(r, table, key, &list));
    size_t outer = strlen(r->place);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        snprintf(r->place + outer, sizeof r->place - outer, "%s%s[%zu]", outer > 0 ? "." : "", key, i);
        rutile_status status = json_is_object(entry) ? read(r, entry, context) : BAD(r, "this must be a table of keys");
        if (status != RUTILE_OK && is_fatal(r, status) && !r->failed_entry) r->failed_entry = entry;
        TRY(legacy_warn_and_continue(r, entry, status, "it is left out"));
    }
    r->place[outer] = '\0';
    return RUTILE_OK;
}
