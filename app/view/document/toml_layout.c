#include "view/document/toml_layout.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

typedef struct scanner {
    const char *text;
    size_t at;
    toml_layout layout;
    json_t *entry_counts; /* of each list of tables so far, under its key as JSON */
} scanner;

size_t toml_skip_gap(const char *text, size_t at) {
    while (text[at += strspn(text + at, " \t\r\n")] == '#') at += strcspn(text + at, "\n");
    return at;
}

/* Skips the mark if it comes next. */
static bool skips(scanner *s, char mark) {
    s->at = toml_skip_gap(s->text, s->at);
    if (s->text[s->at] != mark) return false;
    s->at++;
    return true;
}

static bool is_quote(char c) { return c == '"' || c == '\''; }

static void skip_string(scanner *s) {
    const char *at = s->text + s->at, quote[] = {*at, '\0'};
    size_t marks = strspn(at, quote) >= 3 ? 3 : 1;
    for (at += marks; strspn(at, quote) < marks; at++) at += *quote == '"' && *at == '\\';
    s->at = (size_t)(at - s->text) + (marks == 1 ? 1 : strspn(at, quote));
}

/* The parser decodes a quoted name's escapes. */
static json_t *unquoted(const char *quoted, size_t length) {
    char *pair = text_format("name = %.*s", (int)length, quoted), *text, *json;
    rutile_parse_toml("", pair, strlen(pair), NULL, &text, &json, NULL);
    json_t *table = json_loads(allocated(json), 0, NULL), *name = json_incref(json_object_get(table, "name"));
    json_decref(table);
    free(json);
    free(text);
    free(pair);
    return name;
}

static json_t *scan_name(scanner *s) {
    size_t start = s->at = toml_skip_gap(s->text, s->at);
    if (!is_quote(s->text[start])) {
        s->at += strcspn(s->text + start, " \t.=]");
        return json_stringn(s->text + start, s->at - start);
    }
    skip_string(s);
    return unquoted(s->text + start, s->at - start);
}

static size_t add_item(scanner *s, toml_item item) {
    allocated(ARRAY_PUSH(s->layout, item) ? s : NULL);
    return s->layout.count - 1;
}

static void scan_item(scanner *s, toml_item_kind kind, json_t *outer, json_t *index);

static void scan_value(scanner *s, json_t *key) {
    if (is_quote(s->text[s->at])) {
        skip_string(s);
    } else if (skips(s, '{')) {
        for (; !skips(s, '}'); skips(s, ',')) scan_item(s, TOML_MEMBER, key, NULL);
    } else if (skips(s, '[')) {
        for (json_int_t i = 0; !skips(s, ']'); i++, skips(s, ',')) scan_item(s, TOML_MEMBER, key, json_integer(i));
    } else {
        s->at += strcspn(s->text + s->at, ",]}#\r\n");
        while (s->text[s->at - 1] == ' ' || s->text[s->at - 1] == '\t') s->at--;
    }
}

/* An item of a list has an `index`, and no key in the text. */
static void scan_item(scanner *s, toml_item_kind kind, json_t *outer, json_t *index) {
    toml_item item = {kind, allocated(json_copy(outer)), json_array_size(outer), .start = s->at};
    do json_array_append_new(item.key, index ?: scan_name(s));
    while (!index && skips(s, '.'));
    skips(s, '=');
    item.value = s->at = toml_skip_gap(s->text, s->at);
    size_t added = add_item(s, item);
    scan_value(s, item.key);
    s->layout.items[added].end = s->at;
}

/* After the name of a list of tables comes the index of its latest entry. */
static void append_entry_index(scanner *s, json_t *key, bool starts_entry) {
    char *name = allocated(json_dumps(key, 0));
    json_int_t count = json_integer_value(json_object_get(s->entry_counts, name)) + starts_entry;
    if (starts_entry) json_object_set_new(s->entry_counts, name, json_integer(count));
    if (count > 0) json_array_append_new(key, json_integer(count - 1));
    free(name);
}

static json_t *scan_header(scanner *s) {
    toml_item item = {TOML_HEADER, allocated(json_array()), .start = s->at++};
    bool is_entry = skips(s, '[');
    for (bool goes_on = true; goes_on;) {
        json_array_append_new(item.key, scan_name(s));
        goes_on = skips(s, '.');
        append_entry_index(s, item.key, is_entry && !goes_on);
    }
    item.value = item.end = s->at += is_entry ? 2 : 1;
    add_item(s, item);
    return item.key;
}

toml_layout toml_layout_of(const char *text) {
    scanner s = {text, .entry_counts = allocated(json_object())};
    json_t *top_level = allocated(json_array()), *table = top_level;
    while (text[s.at = toml_skip_gap(text, s.at)]) {
        if (text[s.at] == '[')
            table = scan_header(&s);
        else
            scan_item(&s, TOML_PAIR, table, NULL);
    }
    json_decref(top_level);
    json_decref(s.entry_counts);
    return s.layout;
}

void toml_layout_free(toml_layout *layout) {
    for (size_t i = 0; i < layout->count; i++) json_decref(layout->items[i].key);
    free(layout->items);
}
