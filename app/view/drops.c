#include "view/drops.h"

#include "text.h"
#include "view/refusal.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_NAME_BYTES = 1024, MOST_FOLDERS_DEEP = 32 };

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void remove_tree(const char *folder) { nftw(folder, remove_entry, MOST_FOLDERS_DEEP, FTW_DEPTH | FTW_PHYS); }

static bool lies_in(const char *path, const char *folder) {
    return path && strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
}

static void clear_unused(const char *root, const choices *in_use) {
    struct dirent **entries;
    int count = scandir(root, &entries, NULL, NULL);
    for (int i = 0; i < count; i++) {
        char *folder = text_format("%s/%s", root, entries[i]->d_name);
        if (*entries[i]->d_name != '.' && !lies_in(in_use->file, folder) &&
            !lies_in(choices_text(in_use, "env"), folder))
            remove_tree(folder);
        free(folder);
        free(entries[i]);
    }
    if (count >= 0) free(entries);
}

static rutile_status make_folder(const char *parent, const char *stem, char **folder, rutile_error *error) {
    *folder = text_format("%s/%sXXXXXX", parent, stem);
    if (mkdtemp(*folder)) return RUTILE_OK;
    int cause = errno;
    free(*folder);
    *folder = NULL;
    return REFUSE(error, "%s: no folder can be made there: %s", parent, strerror(cause));
}

rutile_status drops_begin(drops *d, const choices *in_use, rutile_error *error) {
    const char *temporary = getenv("TMPDIR");
    if (!d->root && make_folder(temporary && *temporary ? temporary : P_tmpdir, "rutile-view-", &d->root, error))
        return error->status;
    clear_unused(d->root, in_use);
    free(d->folder);
    *d = (drops){.root = d->root};
    return make_folder(d->root, "", &d->folder, error);
}

static rutile_status check_name(const drops *d, const char *name, rutile_error *error) {
    if (!d->folder) return REFUSE(error, "no drop has begun");
    bool is_sound = name && strlen(name) <= MOST_NAME_BYTES;
    for (size_t depth = 0; is_sound; depth++) {
        size_t length = strcspn(name, "/");
        is_sound = (length > 2 || strspn(name, ".") < length) && depth < MOST_FOLDERS_DEEP;
        if (!name[length]) break;
        name += length + 1;
    }
    return is_sound ? RUTILE_OK
                    : REFUSE(error, "a file's name must be a path within the drop, of at most %d bytes and %d parts",
                             MOST_NAME_BYTES, MOST_FOLDERS_DEEP);
}

static void make_parents(char *path, size_t start) {
    for (char *slash = strchr(path + start, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

/* An errno value, or 0. */
static int append_to(const char *path, uint64_t offset, const void *bytes, size_t size) {
    FILE *file = fopen(path, offset == 0 ? "we" : "r+e");
    if (!file) return errno;
    int cause = fseeko(file, 0, SEEK_END) == 0 && (uint64_t)ftello(file) == offset ? 0 : ESPIPE;
    if (!cause && size > 0 && fwrite(bytes, size, 1, file) != 1) cause = errno;
    return fclose(file) != 0 && !cause ? errno : cause;
}

rutile_status drops_add_piece(drops *d, const char *name, uint64_t offset, const void *bytes, size_t size,
                              rutile_error *error) {
    if (check_name(d, name, error)) return error->status;
    if (d->bytes + size > MOST_DROP_BYTES || d->files + (offset == 0) > MOST_DROP_FILES)
        return REFUSE(error, "a drop holds at most %llu GiB, in %d files", MOST_DROP_BYTES >> 30, MOST_DROP_FILES);
    d->bytes += size;
    d->files += offset == 0;
    char *path = text_format("%s/%s", d->folder, name);
    if (offset == 0) make_parents(path, strlen(d->folder) + 1);
    int cause = append_to(path, offset, bytes, size);
    free(path);
    if (cause == ESPIPE) return REFUSE(error, "%.200s: its pieces came out of order", name);
    return cause ? REFUSE(error, "%.200s: cannot be kept: %s", name, strerror(cause)) : RUTILE_OK;
}

rutile_status drops_open(drops *d, const char *name, choices *c, rutile_error *error) {
    if (check_name(d, name, error)) return error->status;
    choices_take_drop(c, d->folder, name);
    free(d->folder);
    d->folder = NULL;
    return RUTILE_OK;
}

void drops_free(drops *d) {
    if (d->root) remove_tree(d->root);
    free(d->root);
    free(d->folder);
}
