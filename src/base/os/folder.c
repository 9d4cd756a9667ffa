#include "base/os/folder.h"

#include "base/file_stamps.h"
#include "base/mount.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_OPEN_FOLDERS = 32 };

bool folder_list(const char *path, name_list *names) {
    file_stamps_note(path);
    if (mount_covers(path)) return mount_list(path, names);
    DIR *folder = opendir(path);
    if (!folder) return false;
    bool has_memory = true;
    for (const struct dirent *entry; has_memory && (entry = readdir(folder));)
        has_memory = names_add(names, entry->d_name);
    closedir(folder);
    return has_memory;
}

bool paths_matching(const char *pattern, name_list *paths) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) return false;
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < found.gl_pathc; i++) has_memory = names_add(paths, found.gl_pathv[i]);
    globfree(&found);
    return has_memory;
}

void folder_make_parents(const char *path, bool are_private) {
    char folder[PATH_MAX];
    for (const char *slash = strchr(path + strspn(path, "/"), '/'); slash; slash = strchr(slash + 1, '/'))
        if (snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path) < PATH_MAX)
            mkdir(folder, are_private ? S_IRWXU : ACCESSPERMS);
}

const char *temporary_folder(void) {
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : P_tmpdir;
}

int folder_make_unique(char *path) { return mkdtemp(path) ? 0 : errno; }

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove_tree(const char *path) { nftw(path, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS); }
