#include "guard.h"

#include "base/os/file_info.h"
#include "curves.h"
#include "paths.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { HEAD_SIZE = 256, MAX_JSON_SIZE = 64 << 20 };

void guard_free(output_guard *guard) {
    file_set_free(&guard->inputs);
    file_set_free(&guard->outputs);
}

void guard_add_input(output_guard *guard, const char *path) {
    file_set_add(&guard->inputs, path, path, strlen(path) + 1);
}

/* A batch reserves names before it knows of the frames that a scene file asks for. */
static bool is_same_output(const planned_file *earlier, const planned_file *later) {
    return earlier->job == later->job && earlier->index == later->index &&
           (earlier->frame == later->frame || earlier->frame == NO_FRAME);
}

const planned_file *guard_reserve(output_guard *guard, const planned_file *file) {
    const planned_file *other = file_set_find(&guard->outputs, file->path);
    if (other) return is_same_output(other, file) ? NULL : other;
    planned_file kept = *file;
    kept.path = NULL;
    file_set_add(&guard->outputs, file->path, &kept, sizeof kept);
    return NULL;
}

bool guard_has_content(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size > 0 && !path_is_descriptor(path);
}

/* Statistics and records have a schema and a kernel_id, and `key` tells them apart. */
static bool is_own_json(const char *path, const char *key) {
    struct stat facts;
    json_t *root = stat(path, &facts) == 0 && facts.st_size <= MAX_JSON_SIZE ? json_load_file(path, 0, NULL) : NULL;
    bool is_own = json_object_get(root, "schema") && json_object_get(root, "kernel_id") && json_object_get(root, key);
    json_decref(root);
    return is_own;
}

static bool is_curves(const char *path) {
    char head[HEAD_SIZE] = "";
    FILE *file = fopen(path, "re");
    if (!file) return false;
    head[fread(head, 1, sizeof head - 1, file)] = '\0';
    fclose(file);
    if (path_ends_in(path, ".svg")) return strstr(head, "<svg") && strstr(head, SVG_FONT);
    return strncmp(head, CSV_FIRST_COLUMNS, strlen(CSV_FIRST_COLUMNS)) == 0;
}

/* What is wrong with the file that is there, or NULL. */
static const char *mismatch(const planned_file *file) {
    switch (file->kind) {
    case KIND_STATS: return is_own_json(file->path, "film_hash") ? NULL : "a file that is not Rutile's statistics";
    case KIND_RECORD: return is_own_json(file->path, "adapter") ? NULL : "a file that is not a record of rutile verify";
    case KIND_CURVES: return is_curves(file->path) ? NULL : "a file that rutile gem tilt did not write";
    case KIND_CHECKPOINT: return NULL; /* the render reads it first, and refuses all but its own checkpoint */
    case KIND_PICTURE: break;
    }
    rutile_picture_origin origin = rutile_picture_file_origin(file->path);
    if (origin == RUTILE_PICTURE_CHECKPOINT) return "a file that is a checkpoint";
    if (file->naming_flag) return origin == RUTILE_PICTURE_OWN ? NULL : "a file that Rutile did not write";
    return origin == RUTILE_PICTURE_NOT_OF_FORMAT ? "a file that is not in the format that its ending names" : NULL;
}

static void add_reference(const char *path, void *guard) { guard_add_input(guard, path); }

static rutile_status find_references(output_guard *guard, rutile_error *error) {
    for (size_t i = 0; i < guard->scene_count && !guard->knows_references; i++) {
        rutile_status status = rutile_scene_list_files(guard->scenes[i], guard->settings, add_reference, guard, error);
        if (status != RUTILE_OK) return status;
    }
    guard->knows_references = true;
    return RUTILE_OK;
}

static rutile_status refuse(const planned_file *file, rutile_status status, const char *what, const char *name,
                            rutile_error *error) {
    const char *flag = file->naming_flag;
    error->status = flag ? RUTILE_WRITE_FAILED : status;
    snprintf(error->message, sizeof error->message, "%s: would overwrite %s%s%s%s", file->path, what, name,
             flag ? "; choose a name with " : "", flag ? flag : "");
    return error->status;
}

rutile_status guard_check(output_guard *guard, const planned_file *file, rutile_error *error) {
    struct stat facts;
    if (stat(file->path, &facts) != 0 || !S_ISREG(facts.st_mode)) return RUTILE_OK;
    rutile_status status = find_references(guard, error);
    if (status != RUTILE_OK) return status;
    const char *input = file_set_find(&guard->inputs, file->path);
    if (input) return refuse(file, RUTILE_BAD_ARGUMENT, "the input ", input, error);
    const char *wrong = guard_has_content(file->path) ? mismatch(file) : NULL;
    return wrong ? refuse(file, RUTILE_WRITE_FAILED, wrong, "", error) : RUTILE_OK;
}
