/* Creates and removes each test's temporary folder. */
#include "support/scratch.h"

#include "base/array.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char folder[PATH_MAX];
static ARRAY(char *) paths;

static void make_folder(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/rutile-test-XXXXXX", parent && *parent ? parent : "/tmp");
    assert_non_null(mkdtemp(folder));
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

int scratch_teardown(void **state) {
    (void)state;
    if (!folder[0]) return 0;
    while (paths.count > 0) free(paths.items[--paths.count]);
    int result = nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    folder[0] = '\0';
    return result;
}

const char *scratch_path(const char *name) {
    if (!folder[0]) make_folder();
    char *path;
    assert_true(asprintf(&path, "%s/%s", folder, name) > 0);
    assert_true(ARRAY_PUSH(paths, path));
    return path;
}

const char *scratch_write(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    if (size > 0) assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

size_t scratch_entry_count(void) {
    DIR *listing = opendir(scratch_path("."));
    assert_non_null(listing);
    size_t count = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    closedir(listing);
    return count;
}

rutile_status write_pixels(const char *path, const output_pixels *pixels, rutile_error *error) {
    void *bytes = NULL;
    size_t size;
    rutile_status status = formats_encode_picture(path, pixels, &bytes, &size, error);
    if (status == RUTILE_OK) status = rutile_file_write(path, bytes, size, error);
    free(bytes);
    return status;
}
