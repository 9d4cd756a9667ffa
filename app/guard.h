/* Decides which files a command may write: no output is another output or an input, and each replaces only a file of
 * its own kind. Nothing here prints. */
#ifndef APP_GUARD_H
#define APP_GUARD_H

#include "file_set.h"

#include <rutile/rutile.h>

#define NO_FRAME UINT32_MAX

typedef enum output_kind {
    KIND_PICTURE, /* or a film */
    KIND_STATS,
    KIND_CHECKPOINT,
    KIND_CURVES,
    KIND_RECORD
} output_kind;

/* A file that the command will write. */
typedef struct planned_file {
    const char *path;
    output_kind kind;
    const char *naming_flag; /* if Rutile made up the name: the flag with which the user can choose one */
    const void *job;         /* with the next two, it tells one output from another; it may be NULL */
    uint32_t frame, index;
} planned_file;

/* One for a whole command. The lists must outlive it. */
typedef struct output_guard {
    const char *const *scenes; /* inputs that may refer to other files */
    size_t scene_count;
    const rutile_settings *settings;
    bool knows_references;
    file_set inputs, outputs;
} output_guard;

void guard_free(output_guard *guard);

/* No output may replace this file. */
void guard_add_input(output_guard *guard, const char *path);

/* Reserves the file. Gives the other output that has reserved it already, without its path; or NULL. */
const planned_file *guard_reserve(output_guard *guard, const planned_file *file);

/* Fails if the file that is at that path may not be replaced. The scenes are searched for the files that they refer to
 * only once an existing file is in the way. */
rutile_status guard_check(output_guard *guard, const planned_file *file, rutile_error *error);

/* Whether a write would replace anything: streams and empty files hold nothing to lose. */
bool guard_has_content(const char *path);

#endif
