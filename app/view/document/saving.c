#include "view/document/saving.h"

#include "base/file.h"
#include "text.h"
#include "view/document/paths.h"
#include "view/document/toml_edit.h"
#include "view/refusal.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_VERSIONS = 20 };

/* Where a scene file is to lie, and what has become of its uploads. */
typedef struct destination {
    char folder[PATH_MAX]; /* absolute; "" if it is unknown */
    const uploads *uploads;
    const char *stem; /* of the scene file; NULL if uploads are not to be copied now */
    json_t *copies;   /* the folder that each drop was copied to, from the scene file's; NULL: they lie beside it */
    rutile_error failure;
} destination;

static bool find_folder(const document *d, char folder[PATH_MAX]) {
    char given[PATH_MAX];
    return path_resolve(path_folder(d->path, given), folder);
}

/* A cut has no file, and a model in a zip has no folder: they are saved in the current one. */
static destination beside_document(const document *d, const uploads *u) {
    destination to = {.uploads = u};
    if (!find_folder(d, to.folder) || file_info_of(to.folder).type != FILE_FOLDER) path_resolve(".", to.folder);
    return to;
}

static json_t *path_of_upload(destination *to, const char *path) {
    const char *name = uploads_name_of(to->uploads, path);
    if (!to->copies) return json_string_nocheck(name);
    char *drop = allocated(strndup(path, (size_t)(name - 1 - path))), *copy = NULL;
    if (!json_object_get(to->copies, drop) && to->stem && to->failure.status == RUTILE_OK) {
        to->failure.status = uploads_copy_drop(drop, to->folder, to->stem, &copy, &to->failure);
        json_object_set_new_nocheck(to->copies, drop, json_string_nocheck(copy));
    }
    const char *folder = json_string_value(json_object_get(to->copies, drop));
    json_t *moved = folder ? json_sprintf("%s/%s", folder, name) : NULL;
    free(copy);
    free(drop);
    return moved;
}

static json_t *path_from_destination(const char *path, void *context) {
    destination *to = context;
    bool is_upload = uploads_name_of(to->uploads, path), is_beside = path_is_under(path, to->folder);
    if (is_upload && (to->copies || !is_beside)) return path_of_upload(to, path);
    return is_beside ? json_string_nocheck(path + strlen(to->folder) + (to->folder[1] != '\0')) : NULL;
}

static size_t count_changes(json_t *from, json_t *to) {
    json_t *changes = tree_changes(from, to);
    size_t count = json_array_size(changes);
    json_decref(changes);
    return count;
}

/* Starts from the version of the file that is nearest to the tree, so that an undone removal gets its comments back. */
static char *edited_text(const document *d, json_t *tree) {
    const char *text = d->text;
    json_t *from = d->saved;
    for (size_t i = json_array_size(d->versions); i-- > 0;) {
        json_t *version = json_array_get(d->versions, i);
        if (count_changes(json_array_get(version, 1), tree) >= count_changes(from, tree)) continue;
        text = json_string_value(json_array_get(version, 0));
        from = json_array_get(version, 1);
    }
    return toml_edited(text, from, tree);
}

/* The text is read back, so that no fault in an edit can reach the user's file. */
static rutile_status text_of(const document *d, json_t *tree, char **text, rutile_error *error) {
    if (d->is_scene_file && !d->text) return REFUSE(error, "%.300s is not valid TOML, so it cannot be saved", d->path);
    json_t *nothing = allocated(json_object()), *read = NULL;
    *text = d->is_scene_file ? edited_text(d, tree) : toml_edited("", nothing, tree);
    rutile_status status =
        document_parse("the scene", (byte_span){(uint8_t *)*text, strlen(*text)}, NULL, NULL, &read, error);
    if (status == RUTILE_OK && !json_equal(read, tree)) status = REFUSE(error, "the edits cannot be written as TOML");
    json_decref(nothing);
    json_decref(read);
    if (status != RUTILE_OK) free(*text);
    return status;
}

rutile_status document_export(const document *d, json_t *tree, const uploads *u, char **text, rutile_error *error) {
    destination to = uploads_name_of(u, d->path) ? beside_document(d, u) : (destination){.uploads = u};
    json_t *absolute = paths_made_absolute(tree, d->is_scene_file ? d->path : "");
    json_t *moved = paths_mapped(absolute, "", path_from_destination, &to);
    rutile_status status = text_of(d, moved, text, error);
    json_decref(absolute);
    json_decref(moved);
    return status;
}

/* ---- Saving ---- */

static bool is_own_file(const document *d, const char *stem) {
    return d->is_scene_file && path_stem_length(d->path) == strlen(stem) &&
           strncmp(basename(d->path), stem, strlen(stem)) == 0;
}

static rutile_status check_target(const document *d, const char *path, const char *name, rutile_error *error) {
    if (strpbrk(name, "/\\") || path_stem_length(name) == 0)
        return REFUSE(error, "\"%.200s\" is not the name of a file", name);
    if (!path_exists(path)) return file_check_writable(path, error);
    if (!d->is_scene_file || strcmp(name, basename(d->path)) != 0)
        return REFUSE(error, "%.300s exists already: choose another name", path);
    if (document_file_has_changed(d))
        return REFUSE(error, "%.300s was changed meanwhile, and is left as it is: try again, or choose another name",
                      path);
    return RUTILE_OK;
}

/* The document takes over `text`. A byte order mark of UTF-8 stays. */
static rutile_status write_file(document *d, const char *path, char *text, rutile_error *error) {
    char *marked = text_format("%s%s", span_starts_with(d->bytes, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "", text);
    rutile_status status = file_replace_durably(path, marked, strlen(marked), error);
    if (status != RUTILE_OK) {
        free(marked);
        free(text);
        return status;
    }
    if (json_array_size(d->versions) == MAX_VERSIONS) json_array_remove(d->versions, 1); /* the first one stays */
    if (d->text) json_array_append_new(d->versions, json_pack("[s, O]", d->text, d->saved));
    free((void *)d->bytes.bytes);
    free(d->text);
    d->bytes = (byte_span){(uint8_t *)marked, strlen(marked)};
    d->text = text;
    return RUTILE_OK;
}

static void take_saved_file(document *d, char *path, json_t *tree, destination *to) {
    free(d->path);
    d->path = path;
    d->is_scene_file = true;
    json_replace(&d->saved, json_incref(tree));
    json_replace(&d->clean, json_incref(tree));
    to->stem = NULL;
    json_t *step;
    size_t i;
    json_array_foreach(d->history, i, step) {
        json_array_set_new(d->history, i,
                           i == d->present ? json_incref(tree) : paths_mapped(step, "", path_from_destination, to));
    }
    d->serial++;
}

rutile_status document_save(document *d, json_t *tree, const char *name, const uploads *u, rutile_error *error) {
    if (uploads_name_of(u, d->path))
        return REFUSE(error, "a dropped file has no folder here: download the scene instead");
    destination to = beside_document(d, u);
    char *file = text_format("%s%s", name, path_has_ending(name, ".toml") ? "" : ".toml"), *stem = text_stem(file);
    if (!strchr(name, '/') && is_own_file(d, stem))
        snprintf(file, strlen(file) + 1, "%s", basename(d->path)); /* it may end in .TOML */
    char *path = text_format("%s/%s", to.folder, file), *text;
    json_t *moved = NULL;
    to.stem = stem;
    to.copies = allocated(json_object());
    rutile_status status = check_target(d, path, file, error);
    if (status == RUTILE_OK) moved = paths_mapped(tree, "", path_from_destination, &to);
    if (to.failure.status != RUTILE_OK) status = (*error = to.failure).status;
    if (status == RUTILE_OK) status = text_of(d, moved, &text, error);
    if (status == RUTILE_OK) status = write_file(d, path, text, error);
    if (status == RUTILE_OK)
        take_saved_file(d, path, moved, &to);
    else
        free(path);
    json_decref(moved);
    json_decref(to.copies);
    free(stem);
    free(file);
    return status;
}

/* ---- For the page ---- */

static json_t *note_upload(const char *path, void *context) {
    const destination *to = context;
    const char *name = uploads_name_of(to->uploads, path);
    if (name) json_array_append_new(to->copies, json_text(name));
    return NULL;
}

json_t *document_saving_about(const document *d, const uploads *u) {
    destination to = beside_document(d, u);
    bool is_dropped = uploads_name_of(u, d->path);
    to.copies = allocated(json_array());
    if (u->root && !is_dropped) json_decref(paths_mapped(document_tree(d), "", note_upload, &to));
    char *stem = text_stem(d->path), *name = text_format("%s.toml", stem);
    json_t *about = json_pack("{s:o, s:o, s:b, s:o}", "name", json_text(name), "folder",
                              is_dropped ? json_null() : json_text(to.folder), "is_own_file",
                              d->is_scene_file && !is_dropped, "copies", to.copies);
    free(name);
    free(stem);
    return about;
}
