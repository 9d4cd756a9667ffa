#include "outputs.h"

#include "paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool outputs_have_picture(const request *asked) {
    for (size_t i = 0; i < asked->output_count; i++)
        if (asked->outputs[i].aov == THE_PICTURE) return true;
    return false;
}

static exit_status check_film_or_not(const request *asked, output wanted) {
    bool is_film = path_ends_in(wanted.path, ".film");
    if (is_film && wanted.aov != THE_PICTURE) return FAIL(EXIT_BAD_INPUT, "%s: an AOV cannot be a .film", wanted.path);
    if (!is_film && wanted.aov == THE_PICTURE && asked->shard.count > 0)
        return FAIL(EXIT_BAD_INPUT, "%s: a shard can only be written to a .film", wanted.path);
    return EXIT_DONE;
}

output_guard outputs_guard(const request *asked) {
    output_guard guard = {.scenes = asked->inputs, .scene_count = asked->input_count, .settings = asked->settings};
    if (asked->cluster.token_file) guard_add_input(&guard, asked->cluster.token_file);
    return guard;
}

planned_file *outputs_plan(const request *filled, output_kind kind, const void *job, uint32_t frame) {
    planned_file *files = allocated(calloc(filled->output_count + 3, sizeof *files));
    uint32_t count = 0;
    if (filled->checkpoint) files[count++] = (planned_file){filled->checkpoint, KIND_CHECKPOINT, .frame = frame};
    for (size_t i = 0; i < filled->output_count; i++)
        files[count++] = (planned_file){filled->outputs[i].path, kind, filled->outputs[i].naming_flag, .frame = frame};
    /* The frames of a sequence may share their statistics, so those have no frame. */
    if (filled->stats) files[count++] = (planned_file){filled->stats, .kind = KIND_STATS};
    for (uint32_t i = 0; i < count; i++) {
        files[i].job = job;
        files[i].index = i;
    }
    return files;
}

exit_status outputs_reserve(output_guard *guard, const planned_file *file) {
    const planned_file *other = guard_reserve(guard, file);
    if (!other) return EXIT_DONE;
    return FAIL(EXIT_BAD_INPUT, "%s: would overwrite %s, which is the same file", file->path,
                other->kind == KIND_CHECKPOINT ? "the checkpoint" : "another output");
}

exit_status outputs_check_file(output_guard *guard, const planned_file *file) {
    rutile_error error;
    TRY(outputs_reserve(guard, file));
    rutile_status status = file->kind == KIND_PICTURE ? rutile_picture_check_path(file->path, &error)
                                                      : rutile_file_check_path(file->path, &error);
    return checked(status == RUTILE_OK ? guard_check(guard, file, &error) : status, &error);
}

exit_status outputs_check(output_guard *guard, const request *filled, output_kind kind, const void *job,
                          uint32_t frame) {
    if (!filled->checkpoint && filled->checkpoint_seconds > 0)
        return FAIL(EXIT_BAD_INPUT, "--checkpoint-every needs --checkpoint");
    for (size_t i = 0; i < filled->output_count; i++) TRY(check_film_or_not(filled, filled->outputs[i]));
    planned_file *files = outputs_plan(filled, kind, job, frame);
    exit_status status = EXIT_DONE;
    for (const planned_file *file = files; file->path && status == EXIT_DONE; file++)
        status = outputs_check_file(guard, file);
    free(files);
    return status;
}

void outputs_warn_of_unused(const request *asked, rutile_picture *picture, const rutile_scene *scene,
                            rutile_settings *used, bool is_last) {
    const char **paths = allocated(calloc(asked->output_count + 1, sizeof *paths));
    uint32_t count = 0;
    for (size_t i = 0; i < asked->output_count; i++)
        if (asked->outputs[i].aov == THE_PICTURE) paths[count++] = asked->outputs[i].path;
    rutile_picture_warn_of_unused(picture, scene ? rutile_scene_settings(scene) : asked->settings, scene, paths, count,
                                  used, is_last);
    free((void *)paths);
}

exit_status outputs_check_size(const request *asked, const rutile_render_desc *desc) {
    rutile_error error;
    rutile_window own = desc->window.width ? desc->window : (rutile_window){0, 0, desc->width, desc->height};
    for (size_t i = 0; i < asked->output_count; i++)
        TRY(checked(rutile_picture_check_size(asked->outputs[i].path, own.width, own.height, &error), &error));
    return EXIT_DONE;
}

/* NAME.partial.EXT, and from the second on NAME.2.partial.EXT. From malloc. */
static char *partial_name(const char *path, uint32_t number) {
    const char *dot = strrchr(basename(path), '.') ?: path + strlen(path);
    char *name;
    int length = number > 1 ? asprintf(&name, "%.*s.%u.partial%s", (int)(dot - path), path, number, dot)
                            : asprintf(&name, "%.*s.partial%s", (int)(dot - path), path, dot);
    return allocated(length < 0 ? NULL : name);
}

/* The user did not choose this name, so it passes over what a made-up name may not replace. */
static void rename_partial(output_guard *guard, const char **path, output_kind kind) {
    if (!guard_has_content(*path)) return;
    for (uint32_t number = 1;; number++) {
        rutile_error error;
        char *name = partial_name(*path, number);
        planned_file file = {name, kind, "-o", .job = path};
        if (!guard_reserve(guard, &file) && guard_check(guard, &file, &error) == RUTILE_OK) {
            report("%s is kept, and the unfinished result goes to %s", *path, name);
            free((char *)*path);
            *path = name;
            return;
        }
        free(name);
    }
}

void outputs_rename_partial(output_guard *guard, request *filled) {
    for (size_t i = 0; i < filled->output_count; i++) rename_partial(guard, &filled->outputs[i].path, KIND_PICTURE);
    if (filled->stats) rename_partial(guard, &filled->stats, KIND_STATS);
}

exit_status outputs_write_pictures(const request *asked, const rutile_picture *picture,
                                   const rutile_finish_desc *finish) {
    exit_status outcome = EXIT_DONE;
    for (size_t i = 0; i < asked->output_count; i++) {
        rutile_error error;
        exit_status status = checked(
            asked->outputs[i].aov == THE_PICTURE
                ? rutile_picture_write(picture, asked->outputs[i].path, finish, &error)
                : rutile_picture_write_aov(picture, (rutile_aov)asked->outputs[i].aov, asked->outputs[i].path, &error),
            &error);
        if (status == EXIT_DONE)
            report("wrote %s", asked->outputs[i].path);
        else
            outcome = status;
    }
    return outcome;
}
