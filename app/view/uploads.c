/* Stores uploaded files, within limits on their names, number and size. */
#include "view/uploads.h"

#include "base/os/folder.h"
#include "text.h"
#include "view/refusal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME_BYTES = 1024, MAX_FOLDER_DEPTH = 32 };

static bool lies_in(const char *path, const char *folder) {
    return path && strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
}

static void clear_unused(const char *root, const view_options *in_use) {
    name_list entries = {0};
    folder_list(root, &entries);
    for (size_t i = 0; i < entries.count; i++) {
        char *folder = text_format("%s/%s", root, entries.items[i]);
        if (*entries.items[i] != '.' && !lies_in(in_use->file, folder) &&
            !lies_in(view_options_get(in_use, "env"), folder))
            folder_remove_tree(folder);
        free(folder);
    }
    names_free(&entries);
}

static rutile_status make_folder(const char *parent, const char *stem, char **folder, rutile_error *error) {
    *folder = text_format("%s/%sXXXXXX", parent, stem);
    int cause = folder_make_unique(*folder);
    if (!cause) return RUTILE_OK;
    free(*folder);
    *folder = NULL;
    return REFUSE(error, "%s: no folder can be made there: %s", parent, strerror(cause));
}

rutile_status uploads_begin(uploads *u, const view_options *in_use, rutile_error *error) {
    if (!u->root && make_folder(temporary_folder(), "rutile-view-", &u->root, error)) return error->status;
    clear_unused(u->root, in_use);
    free(u->folder);
    *u = (uploads){.root = u->root};
    return make_folder(u->root, "", &u->folder, error);
}

static rutile_status check_name(const uploads *u, const char *name, rutile_error *error) {
    if (!u->folder) return REFUSE(error, "no drop has begun");
    bool is_valid = name && strlen(name) <= MAX_NAME_BYTES;
    for (size_t depth = 0; is_valid; depth++) {
        size_t length = strcspn(name, "/");
        is_valid = (length > 2 || strspn(name, ".") < length) && depth < MAX_FOLDER_DEPTH;
        if (!name[length]) break;
        name += length + 1;
    }
    return is_valid ? RUTILE_OK
                    : REFUSE(error, "a file's name must be a path within the drop, of at most %d bytes and %d parts",
                             MAX_NAME_BYTES, MAX_FOLDER_DEPTH);
}

/* Returns an errno value, or 0. */
static int append_to(const char *path, uint64_t offset, const void *bytes, size_t size) {
    FILE *file = fopen(path, offset == 0 ? "we" : "r+e");
    if (!file) return errno;
    int cause = fseeko(file, 0, SEEK_END) == 0 && (uint64_t)ftello(file) == offset ? 0 : ESPIPE;
    if (!cause && size > 0 && fwrite(bytes, size, 1, file) != 1) cause = errno;
    return fclose(file) != 0 && !cause ? errno : cause;
}

rutile_status uploads_add_chunk(uploads *u, const char *name, uint64_t offset, const void *bytes, size_t size,
                                rutile_error *error) {
    if (check_name(u, name, error)) return error->status;
    if (u->bytes + size > MAX_UPLOAD_BYTES || u->files + (offset == 0) > MAX_UPLOAD_FILES)
        return REFUSE(error, "a drop holds at most %llu GiB, in %d files", MAX_UPLOAD_BYTES >> 30, MAX_UPLOAD_FILES);
    u->bytes += size;
    u->files += offset == 0;
    char *path = text_format("%s/%s", u->folder, name);
    if (offset == 0) folder_make_parents(path, true);
    int cause = append_to(path, offset, bytes, size);
    free(path);
    if (cause == ESPIPE) return REFUSE(error, "%.200s: its pieces came out of order", name);
    return cause ? REFUSE(error, "%.200s: cannot be kept: %s", name, strerror(cause)) : RUTILE_OK;
}

rutile_status uploads_open(uploads *u, const char *name, view_options *c, rutile_error *error) {
    if (check_name(u, name, error)) return error->status;
    view_options_use_upload(c, u->folder, name);
    free(u->folder);
    u->folder = NULL;
    return RUTILE_OK;
}

void uploads_free(uploads *u) {
    if (u->root) folder_remove_tree(u->root);
    free(u->root);
    free(u->folder);
}
