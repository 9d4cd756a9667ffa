/* Opens a document, keeps its history, and follows its file. */
#include "view/document/document.h"

#include "base/array.h"
#include "base/file.h"
#include "view/document/paths.h"
#include "view/refusal.h"

#include <stdlib.h>
#include <string.h>

rutile_status document_parse(const char *name, byte_span bytes, const rutile_settings *settings, char **text,
                             json_t **tree, rutile_error *error) {
    char *decoded, *json;
    REQUIRE(rutile_parse_toml(name, bytes.bytes, bytes.size, settings, &decoded, &json, error));
    *tree = allocated(json_loads(json, 0, NULL));
    free(json);
    if (text)
        *text = decoded;
    else
        free(decoded);
    return RUTILE_OK;
}

/* False, with no change, if the file is not valid TOML. */
static bool read_file(document *d) {
    byte_span bytes;
    char *text;
    json_t *tree;
    rutile_error error;
    if (file_read(d->path, &bytes, &error) || document_parse(d->path, bytes, NULL, &text, &tree, &error)) {
        file_free(&bytes);
        return false;
    }
    free((void *)d->bytes.bytes);
    free(d->text);
    d->bytes = (byte_span){array_copy(bytes.bytes, bytes.size, 1), bytes.size};
    file_free(&bytes);
    d->text = text;
    json_replace(&d->saved, tree);
    json_array_clear(d->versions);
    json_replace(&d->own_render, json_incref(json_object_get(tree, "render")));
    return true;
}

document document_open(const char *path) {
    document d = {.path = path ? allocated(strdup(path)) : NULL,
                  .is_scene_file = path && path_has_ending(path, ".toml"),
                  .saved = allocated(json_object()),
                  .versions = allocated(json_array()),
                  .history = allocated(json_array())};
    if (d.is_scene_file) {
        read_file(&d);
    } else if (path) {
        json_t *tree = json_pack("{s:f, s:o}", "format", 1.0, "base", json_string_nocheck(path));
        json_replace(&d.saved, paths_made_absolute(tree, ""));
        json_decref(tree);
    }
    document_start_at(&d, json_incref(d.saved));
    return d;
}

void document_free(document *d) {
    free(d->path);
    free((void *)d->bytes.bytes);
    free(d->text);
    free(d->step);
    json_decref(d->saved);
    json_decref(d->versions);
    json_decref(d->own_render);
    json_decref(d->clean);
    json_decref(d->history);
}

/* ---- History ---- */

json_t *document_tree(const document *d) { return json_array_get(d->history, d->present); }

static void name_step(document *d, const char *step) {
    free(d->step);
    d->step = step ? allocated(strdup(step)) : NULL;
    d->serial++;
}

/* Puts the tree after the first `kept` of the history, unless it equals the last of those. */
static void put_after(document *d, size_t kept, json_t *tree) {
    while (json_array_size(d->history) > kept) json_array_remove(d->history, json_array_size(d->history) - 1);
    if (!json_equal(json_array_get(d->history, kept - 1), tree)) json_array_append(d->history, tree);
    if (json_array_size(d->history) > MAX_UNDO_STEPS + 1) json_array_remove(d->history, 0);
    d->present = json_array_size(d->history) - 1;
    json_decref(tree);
}

void document_start_at(document *d, json_t *tree) {
    json_replace(&d->clean, json_incref(tree));
    put_after(d, 0, tree);
    name_step(d, NULL);
}

void document_commit(document *d, json_t *tree, const char *step) {
    if (json_equal(tree, document_tree(d))) {
        json_decref(tree);
        return;
    }
    bool joins = step && d->step && strcmp(step, d->step) == 0;
    size_t kept = d->present + !joins;
    bool is_back_at_start = json_equal(json_array_get(d->history, kept - 1), tree);
    put_after(d, kept, tree);
    name_step(d, is_back_at_start ? NULL : step);
}

void document_revert(document *d, json_t *tree) {
    put_after(d, d->present, tree);
    name_step(d, NULL);
}

bool document_can_step(const document *d, int direction) {
    return direction < 0 ? d->present > 0 : d->present + 1 < json_array_size(d->history);
}

void document_step(document *d, int direction) {
    if (!document_can_step(d, direction)) return;
    d->present += (size_t)direction;
    name_step(d, NULL);
}

/* ---- The file ---- */

bool document_file_has_changed(const document *d) {
    byte_span now;
    bool is_same = file_read(d->path, &now, NULL) == RUTILE_OK && spans_are_equal(now, d->bytes);
    file_free(&now);
    return !is_same;
}

bool document_merge_file(document *d) {
    json_t *ancestor = json_incref(d->saved), *tree;
    bool has_conflict = false, ignored;
    if (d->is_scene_file && document_file_has_changed(d) && read_file(d)) {
        size_t i;
        json_array_foreach(d->history, i, tree) {
            bool *conflict = i == d->present ? &has_conflict : &ignored;
            json_array_set_new(d->history, i, tree_merge(ancestor, tree, d->saved, conflict));
        }
        json_replace(&d->clean, tree_merge(ancestor, d->clean, d->saved, &ignored));
        name_step(d, NULL);
    }
    json_decref(ancestor);
    return has_conflict;
}
