#include "paths.h"

#include "report.h"

#include <string.h>
#include <strings.h>

char *path_stem(const char *path) {
    const char *name = basename(path), *dot = strrchr(name, '.');
    return allocated(strndup(name, dot ? (size_t)(dot - name) : strlen(name)));
}

const char *path_ending(const char *path) {
    const char *dot = strrchr(basename(path), '.');
    return dot ? dot + 1 : "";
}

bool path_ends_in(const char *path, const char *ending) {
    const char *own = strrchr(path, '.');
    return own && strcasecmp(own, ending) == 0;
}
