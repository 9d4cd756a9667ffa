#include "paths.h"

#include "report.h"

#include <linux/magic.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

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

static bool is_in_proc(const char *path) {
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", (int)(basename(path) - path), path);
    struct statfs system;
    return statfs(folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
}

void path_follow_links(const char *path, char real[PATH_MAX]) {
    char target[PATH_MAX];
    ssize_t length;
    snprintf(real, PATH_MAX, "%s", path);
    for (int i = 0; i < MAX_LINKS && (length = readlink(real, target, sizeof target)) > 0 && !is_in_proc(real); i++) {
        char *name = target[0] == '/' ? real : basename(real);
        snprintf(name, (size_t)(real + PATH_MAX - name), "%.*s", (int)length, target);
    }
}

bool path_is_descriptor(const char *path) {
    char real[PATH_MAX];
    path_follow_links(path, real);
    return is_in_proc(real);
}
