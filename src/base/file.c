#include "base/file.h"

#include "base/error.h"
#include "base/fence.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static rutile_status map_descriptor(int descriptor, const char *path, byte_span *file, rutile_error *error) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) return FAIL(error, RUTILE_BAD_FILE, "%s: %s", path, strerror(errno));
    if (S_ISDIR(facts.st_mode)) return FAIL(error, RUTILE_BAD_FILE, "%s: is a folder, not a file", path);
    if (!S_ISREG(facts.st_mode)) return FAIL(error, RUTILE_BAD_FILE, "%s: is not a regular file", path);
    if (facts.st_size == 0) return RUTILE_OK;
    void *bytes = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED) {
        int cause = errno;
        return FAIL(error, cause == ENOMEM ? RUTILE_OUT_OF_MEMORY : RUTILE_BAD_FILE, "%s: %s", path, strerror(cause));
    }
    *file = (byte_span){bytes, (size_t)facts.st_size};
    return RUTILE_OK;
}

rutile_status file_map(const char *path, byte_span *file, rutile_error *error) {
    *file = (byte_span){0};
    TRY(fence_check(path, error));
    return file_map_unfenced(path, file, error);
}

rutile_status file_map_unfenced(const char *path, byte_span *file, rutile_error *error) {
    *file = (byte_span){0};
    /* Without O_NONBLOCK, opening a FIFO waits for a writer. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) return FAIL(error, RUTILE_BAD_FILE, "%s: %s", path, strerror(errno));
    rutile_status status = map_descriptor(descriptor, path, file, error);
    close(descriptor);
    return status;
}

void file_unmap(byte_span *file) {
    if (file->size > 0) munmap((void *)file->bytes, file->size);
    *file = (byte_span){0};
}

bool path_is_url(const char *name) {
    const char *scheme_end = strstr(name, "://");
    return scheme_end && scheme_end - name > 1;
}

void path_turn_backslashes(char *name) {
    while ((name = strchr(name, '\\'))) *name = '/';
}

bool path_is_under(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && length > 0 && (path[length] == '/' || folder[length - 1] == '/');
}

char *path_beside(const char *file, const char *name) {
    const char *slash = strrchr(file, '/');
    int folder_length = slash && name[0] != '/' ? (int)(slash + 1 - file) : 0;
    char *path;
    return asprintf(&path, "%.*s%s", folder_length, file, name) < 0 ? NULL : path;
}

bool path_has_ending(const char *path, const char *ending) {
    size_t path_length = strlen(path), ending_length = strlen(ending);
    return path_length >= ending_length && strcasecmp(path + path_length - ending_length, ending) == 0;
}
