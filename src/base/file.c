#include "base/file.h"

#include "base/error.h"
#include "base/file_changes.h"
#include "base/path_sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Holes are passed over, so they take no memory. Returns 0 or an errno value; a file that ends early is no failure. */
static int copy_contents(int descriptor, uint8_t *bytes, off_t size) {
    for (off_t at = 0; at < size;) {
        off_t start = lseek(descriptor, at, SEEK_DATA), end = start < 0 ? start : lseek(descriptor, start, SEEK_HOLE);
        if (end < 0) return errno == ENXIO ? 0 : errno;
        if (start >= size) return 0;
        ssize_t count = pread(descriptor, bytes + start, (size_t)(MIN(end, size) - start), start);
        if (count < 0 && errno != EINTR) return errno;
        if (count == 0) return 0;
        at = start + MAX(count, 0);
    }
    return 0;
}

/* The memory is not backed by the file: a mapped file that another program shortens ends this one with SIGBUS. */
static rutile_status copy_file(int descriptor, const char *path, const struct stat *facts, byte_span *file,
                               rutile_error *error) {
    size_t size = (size_t)facts->st_size;
    bool is_sparse = facts->st_blocks < facts->st_size / 1024;
    void *bytes =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | (is_sparse ? MAP_NORESERVE : 0), -1, 0);
    if (bytes == MAP_FAILED) return FAIL(error, RUTILE_OUT_OF_MEMORY, "%s: %s", path, strerror(errno));
    if (!is_sparse) madvise(bytes, size, MADV_HUGEPAGE); /* only a hint */
    struct stat after;
    int cause = copy_contents(descriptor, bytes, facts->st_size);
    if (!cause && fstat(descriptor, &after) != 0) cause = errno;
    if (cause || file_was_rewritten(facts, &after)) {
        munmap(bytes, size);
        return FAIL(error, RUTILE_BAD_FILE, "%s: %s", path, cause ? strerror(cause) : FILE_CHANGED);
    }
    *file = (byte_span){bytes, size};
    return RUTILE_OK;
}

static rutile_status map_descriptor(int descriptor, const char *path, byte_span *file, rutile_error *error) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) return FAIL(error, RUTILE_BAD_FILE, "%s: %s", path, strerror(errno));
    if (S_ISDIR(facts.st_mode)) return FAIL(error, RUTILE_BAD_FILE, "%s: is a folder, not a file", path);
    if (!S_ISREG(facts.st_mode)) return FAIL(error, RUTILE_BAD_FILE, "%s: is not a regular file", path);
    TRY(file_changes_note(path, &facts, error));
    return facts.st_size == 0 ? RUTILE_OK : copy_file(descriptor, path, &facts, file, error);
}

rutile_status file_map(const char *path, byte_span *file, rutile_error *error) {
    *file = (byte_span){0};
    TRY(path_sandbox_check(path, error));
    return file_map_unchecked(path, file, error);
}

rutile_status file_map_unchecked(const char *path, byte_span *file, rutile_error *error) {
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
