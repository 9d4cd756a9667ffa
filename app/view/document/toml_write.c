#include "view/document/toml_write.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void put_string(const char *text, FILE *out) {
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at == '\n')
            fputs("\\n", out);
        else
            fprintf(out, *at < ' ' || *at == 0x7f ? "\\u%04x" : (*at == '"' || *at == '\\' ? "\\%c" : "%c"), *at);
    }
    fputc('"', out);
}

static void put_name(const char *name, FILE *out) {
    if (*name && !name[strspn(name, BARE_KEY_CHARACTERS)])
        fputs(name, out);
    else
        put_string(name, out);
}

/* Indices are left out, as in a header. */
static void put_key(const json_t *key, size_t first, FILE *out) {
    for (size_t i = first; i < json_array_size(key); i++) {
        const char *name = json_string_value(json_array_get(key, i));
        if (name && i > first) fputc('.', out);
        if (name) put_name(name, out);
    }
}

static void put_number(double number, FILE *out) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    if (strtod(text, NULL) != number) snprintf(text, sizeof text, "%.17g", number);
    fputs(fabs(number) < DBL_MAX ? text : number < 0 ? "-inf" : "inf", out);
}

static void put_inline_table(json_t *table, FILE *out) {
    const char *name, *separator = "{ ";
    json_t *member;
    json_object_foreach(table, name, member) {
        fputs(separator, out);
        put_name(name, out);
        fputs(" = ", out);
        toml_put_value(member, out);
        separator = ", ";
    }
    fputs(json_object_size(table) > 0 ? " }" : "{}", out);
}

static void put_list(json_t *list, bool is_broken, FILE *out) {
    fputc('[', out);
    for (size_t i = 0; i < json_array_size(list); i++) {
        fputs(is_broken ? "\n    " : i > 0 ? ", " : "", out);
        toml_put_value(json_array_get(list, i), out);
        if (is_broken) fputc(',', out);
    }
    fputs(is_broken ? "\n]" : "]", out);
}

void toml_put_value(json_t *value, FILE *out) {
    if (json_is_object(value))
        put_inline_table(value, out);
    else if (json_is_array(value))
        put_list(value, false, out);
    else if (json_is_string(value))
        put_string(json_string_value(value), out);
    else if (json_is_number(value))
        put_number(json_number_value(value), out);
    else
        fputs(json_is_null(value) ? "nan" : json_is_true(value) ? "true" : "false", out);
}

void toml_put_pair(const json_t *key, size_t first, json_t *value, bool may_break, FILE *out) {
    put_key(key, first, out);
    fputs(" = ", out);
    if (may_break && json_is_string(json_array_get(value, 0)))
        put_list(value, true, out);
    else
        toml_put_value(value, out);
}

bool toml_can_be_section(const json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!json_is_object(json_array_get(value, i))) return false;
    return json_is_object(value) || json_array_size(value) > 0;
}

static bool holds_only_tables(json_t *table) {
    const char *name;
    json_t *member;
    json_object_foreach(table, name, member) {
        if (!json_is_object(member)) return false;
    }
    return json_object_size(table) > 0;
}

static void put_table(json_t *key, json_t *table, FILE *out) {
    size_t depth = json_array_size(key);
    bool is_entry = json_is_integer(json_array_get(key, depth - 1));
    bool has_named_entries = depth == 1 && holds_only_tables(table);
    if (!has_named_entries) {
        fputs(is_entry ? "\n[[" : "\n[", out);
        put_key(key, 0, out);
        fputs(is_entry ? "]]\n" : "]\n", out);
    }
    const char *name;
    json_t *member;
    json_object_foreach(table, name, member) {
        json_array_append_new(key, json_string(name));
        if (has_named_entries) {
            put_table(key, member, out);
        } else {
            toml_put_pair(key, depth, member, true, out);
            fputc('\n', out);
        }
        json_array_remove(key, depth);
    }
}

void toml_put_sections(json_t *key, json_t *value, FILE *out) {
    if (json_is_object(value)) put_table(key, value, out);
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_append_new(key, json_integer((json_int_t)i));
        put_table(key, json_array_get(value, i), out);
        json_array_remove(key, json_array_size(key) - 1);
    }
}
