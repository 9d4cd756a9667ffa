#include "view/document/toml_edit.h"

#include "text.h"
#include "view/document/toml_layout.h"
#include "view/document/toml_write.h"
#include "view/document/tree.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t"

typedef struct editor {
    char *text;
    bool has_crlf;
    toml_layout layout; /* of the text before the present change */
    text_stream added;  /* what the next splice puts in */
} editor;

#define FOR_EACH_ITEM(item, e) \
    for (const toml_item *item = (e)->layout.items; item && item < (e)->layout.items + (e)->layout.count; item++)

/* Replaces the text from `start` to `end` by what was written to `added`. */
static void splice(editor *e, size_t start, size_t end) {
    char *added = text_stream_close(&e->added);
    text_stream whole;
    FILE *out = text_stream_open(&whole);
    fwrite(e->text, 1, start, out);
    for (const char *at = added; *at; at++) fprintf(out, *at == '\n' && e->has_crlf ? "\r%c" : "%c", *at);
    fputs(e->text + end, out);
    free(added);
    free(e->text);
    e->text = text_stream_close(&whole);
    text_stream_open(&e->added);
}

static size_t start_of_line(const editor *e, size_t at) {
    while (at > 0 && e->text[at - 1] != '\n') at--;
    return at;
}

static size_t start_of_next_line(const editor *e, size_t at) {
    at += strcspn(e->text + at, "\n");
    return at + (e->text[at] == '\n');
}

static bool is_first_in_line(const editor *e, size_t at) {
    size_t line = start_of_line(e, at);
    return line + strspn(e->text + line, SPACES) >= at;
}

static bool is_at_end_of_line(const editor *e, size_t at) {
    return strchr("\r\n", e->text[at + strspn(e->text + at, SPACES)]);
}

/* ---- Removing ---- */

/* Removes the comma after a member. If it has none, returns where the comma before it in its line is, if any. */
static size_t remove_comma(editor *e, const toml_item *member) {
    size_t after = toml_skip_gap(e->text, member->end), before = member->start;
    if (e->text[after] == ',') {
        splice(e, after, after + 1);
        return member->start;
    }
    while (strchr(SPACES, e->text[before - 1])) before--;
    return e->text[before - 1] == ',' ? before - 1 : member->start;
}

/* A comment in its line stays. */
static void remove_item(editor *e, const toml_item *item) {
    size_t start = item->kind == TOML_MEMBER ? remove_comma(e, item) : item->start, end = item->end;
    if (is_first_in_line(e, start) && is_at_end_of_line(e, end)) {
        start = start_of_line(e, start);
        end = start_of_next_line(e, end);
        if (item->kind == TOML_HEADER && start > 0 && is_at_end_of_line(e, start_of_line(e, start - 1)))
            start = start_of_line(e, start - 1);
    } else if (start == item->start) {
        end += strspn(e->text + end, SPACES);
    }
    splice(e, start, end);
}

static void remove_key(editor *e, const json_t *key) {
    for (size_t i = e->layout.count; i-- > 0;) {
        const toml_item *item = &e->layout.items[i];
        bool goes_with_container = item->kind == TOML_MEMBER && item->outer_depth >= json_array_size(key);
        if (list_starts_with(item->key, key) && !goes_with_container) remove_item(e, item);
    }
}

/* ---- Adding ---- */

static void add_member(editor *e, const toml_item *container, const json_t *key, json_t *value) {
    size_t depth = json_array_size(container->key), closing = container->end - 1;
    const toml_item *last = NULL;
    FOR_EACH_ITEM (item, e)
        if (item->start > container->value && item->start < closing && item->outer_depth == depth) last = item;
    bool has_own_line = last && is_first_in_line(e, closing);
    bool needs_comma = has_own_line && e->text[toml_skip_gap(e->text, last->end)] != ',';
    size_t indented = has_own_line ? start_of_line(e, last->start) : 0;
    if (has_own_line) fwrite(e->text + indented, 1, strspn(e->text + indented, SPACES), e->added.file);
    if (last && !has_own_line) fputs(", ", e->added.file);
    if (e->text[container->value] == '{')
        toml_put_pair(key, depth, value, false, e->added.file);
    else
        toml_put_value(value, e->added.file);
    if (has_own_line) fputs(",\n", e->added.file);
    size_t at = has_own_line ? start_of_line(e, closing) : last ? last->end : closing;
    splice(e, at, at);
    if (!needs_comma) return;
    fputc(',', e->added.file);
    splice(e, last->end, last->end);
}

/* The start of the line after the pairs that follow `item`. NULL stands for the start of the text. */
static size_t end_of_section(const editor *e, const toml_item *item) {
    size_t end = item ? item->end : 0;
    for (size_t i = item ? (size_t)(item - e->layout.items) + 1 : 0; i < e->layout.count; i++) {
        if (e->layout.items[i].kind == TOML_HEADER) break;
        end = MAX(end, e->layout.items[i].end);
    }
    return end > 0 ? start_of_next_line(e, end) : 0;
}

/* A new table is written as those beside it are: under a header, unless they are in braces. */
static bool suits_section(const editor *e, const json_t *key, const json_t *value) {
    size_t depth = json_array_size(key);
    if (json_is_integer(json_array_get(key, depth - 1))) return true;
    FOR_EACH_ITEM (item, e)
        if (depth == 2 && item->kind == TOML_PAIR && item->outer_depth < 2 &&
            json_equal(json_array_get(item->key, 0), json_array_get(key, 0)))
            return false;
    return depth <= 2 && toml_can_be_section(value);
}

/* The start of the line after all that the key's table holds. */
static size_t end_of_siblings(const editor *e, json_t *key) {
    json_t *table = allocated(json_copy(key));
    json_array_remove(table, json_array_size(table) - 1);
    const toml_item *last = NULL;
    FOR_EACH_ITEM (item, e)
        if (json_array_size(table) > 0 && item->kind == TOML_HEADER && list_starts_with(item->key, table)) last = item;
    json_decref(table);
    return last ? end_of_section(e, last) : strlen(e->text);
}

static void add_key(editor *e, json_t *key, json_t *value) {
    const toml_item *outer = NULL; /* the innermost header or container on the way to the key */
    FOR_EACH_ITEM (item, e)
        if (list_starts_with(key, item->key) && (!outer || list_starts_with(item->key, outer->key))) outer = item;
    if (outer && outer->kind != TOML_HEADER) {
        add_member(e, outer, key, value);
        return;
    }
    bool is_section = suits_section(e, key, value);
    size_t at = is_section ? end_of_siblings(e, key) : end_of_section(e, outer);
    if (at > 0 && e->text[at - 1] != '\n') fputc('\n', e->added.file);
    if (is_section) {
        toml_put_sections(key, value, e->added.file);
    } else {
        toml_put_pair(key, outer ? json_array_size(outer->key) : 0, value, true, e->added.file);
        fputc('\n', e->added.file);
    }
    splice(e, at, at);
}

/* ---- Changes ---- */

static void lay_out(editor *e) {
    toml_layout_free(&e->layout);
    e->layout = toml_layout_of(e->text);
}

/* True if the key has a place of its own in the text that can take the value. */
static bool replace_in_place(editor *e, const json_t *key, json_t *value) {
    FOR_EACH_ITEM (item, e) {
        if (!json_equal(item->key, key)) continue;
        if (item->kind == TOML_HEADER) return json_is_object(value); /* whose keys are changes of their own */
        toml_put_value(value, e->added.file);
        splice(e, item->value, item->end);
        return true;
    }
    return false;
}

static void make_change(editor *e, json_t *key, json_t *value) {
    lay_out(e);
    if (value && replace_in_place(e, key, value)) return;
    remove_key(e, key);
    if (!value) return;
    lay_out(e);
    add_key(e, key, value);
}

char *toml_edited(const char *text, json_t *from, json_t *to) {
    editor e = {allocated(strdup(text)), .has_crlf = strstr(text, "\r\n")};
    text_stream_open(&e.added);
    json_t *changes = tree_changes(from, to), *change;
    size_t i;
    json_array_foreach(changes, i, change) make_change(&e, json_array_get(change, 0), json_array_get(change, 1));
    json_decref(changes);
    toml_layout_free(&e.layout);
    free(text_stream_close(&e.added));
    return e.text;
}
