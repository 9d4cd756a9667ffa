/* A limit on the files that this thread may read. It is checked where files are opened, so no reader can forget it. */
#ifndef BASE_PATH_SANDBOX_H
#define BASE_PATH_SANDBOX_H

#include "base/names.h"

#include <rutile/rutile.h>

/* Folders are held with their links resolved, and a path is judged by where it leads. */
typedef struct path_sandbox {
    struct path_sandbox *outer; /* its limit holds too */
    name_list folders;
    name_list allowed;     /* folders that the user named, which no outer limit closes */
    const char *exception; /* one path outside the folders, or NULL */
    bool is_of_model;      /* then the folders for textures beside `folders` are open too */
} path_sandbox;

/* Each of these two is followed by path_sandbox_leave, also after a failure. */
rutile_status path_sandbox_enter_folder(path_sandbox *sandbox, const char *folder, const char *exception,
                                        rutile_error *error);

/* A model that is a link has two folders: the link's and its target's. */
rutile_status path_sandbox_enter_model(path_sandbox *sandbox, const char *model, rutile_error *error);

rutile_status path_sandbox_allow(path_sandbox *sandbox, const char *folder, rutile_error *error);
void path_sandbox_leave(path_sandbox *sandbox);

/* RUTILE_BAD_FILE outside the sandbox, whether or not there is such a file. */
rutile_status path_sandbox_check(const char *path, rutile_error *error);

#endif
