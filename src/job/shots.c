#include "job/shots.h"

#include "base/file.h"
#include "scene/describe.h"
#include "scene/gem.h"
#include "scene/gem_library.h"
#include "scene/parts.h"
#include "scene/scene.h"
#include "settings/settings.h"

#include <stdlib.h>
#include <string.h>

static bool may_define_gems(const rutile_job_desc *desc) {
    for (uint32_t i = 0; i < desc->input_count; i++)
        if (path_has_ending(desc->inputs[i], ".toml")) return true;
    return rutile_settings_get(desc->settings, "set");
}

static rutile_status check_gem_exists(job_state *job, const char *name) {
    nearest_name nearest = {.wanted = name};
    if (may_define_gems(&job->desc) || gem_library_find(name, &nearest)) return RUTILE_OK;
    gem_fail_unknown(&nearest, &job->cause);
    return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "--gem: %s", job->cause.message);
}

static rutile_status check_listed_once(job_state *job) {
    for (size_t later = 1; later < job->gems.count; later++)
        for (size_t earlier = 0; earlier < later; earlier++)
            if (strcmp(job->gems.items[earlier], job->gems.items[later]) == 0)
                return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "--gem: %s is named twice", job->gems.items[later]);
    return RUTILE_OK;
}

rutile_status shots_read_lists(job_state *job) {
    const char *text = rutile_settings_get(job->desc.settings, "gem");
    bool has_more = text && strchr(text, ',');
    for (const char *next = text; has_more; has_more = *next++) {
        if (job->gems.count == RUTILE_MAX_LISTED_GEMS)
            return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "--gem lists at most %u materials", RUTILE_MAX_LISTED_GEMS);
        next += strspn(next, " ");
        char *name = strndup(next, strcspn(next, ","));
        if (!name || !ARRAY_PUSH(job->gems, name)) {
            free(name);
            return JOB_FAIL_MEMORY(job);
        }
        next += strlen(name);
        if (!*name) return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "--gem '%s': a name is missing", text);
        TRY(check_gem_exists(job, name));
    }
    return check_listed_once(job);
}

rutile_status shots_add(job_state *job, const char *input, shot_list *shots) {
    for (size_t i = 0; i < MAX(job->gems.count, 1); i++)
        if (!ARRAY_PUSH(*shots, (job_shot){input, job->gems.count > 0 ? job->gems.items[i] : NULL}))
            return JOB_FAIL_MEMORY(job);
    return RUTILE_OK;
}

static rutile_status open_scene(job_state *job, const job_shot *shot, bool allows_unmatched, rutile_scene **scene) {
    rutile_settings *settings;
    TRY(settings_create(&settings, &job->cause));
    settings->allows_unmatched = allows_unmatched;
    rutile_status status = settings_inherit(settings, job->desc.settings, &job->cause);
    if (status == RUTILE_OK && shot->gem) status = rutile_settings_set(settings, "gem", shot->gem, &job->cause);
    if (status == RUTILE_OK) status = rutile_scene_open(shot->input, settings, scene, &job->cause);
    settings_destroy(settings);
    return status;
}

rutile_status shot_open(job_state *job, const job_shot *shot, rutile_scene **scene) {
    return job_check(job, open_scene(job, shot, job->desc.input_count > 1, scene));
}

/* Removes the values of "part" that match in the scene from the list. */
static void drop_matched(const rutile_scene *scene, const char **unmatched, size_t *count) {
    for (size_t i = 0; i < scene->settings->given.count; i++) {
        const setting *given = &scene->settings->given.items[i];
        for (size_t u = *count; given->is_matched && u-- > 0;)
            if (strcmp(unmatched[u], given->text) == 0) unmatched[u] = unmatched[--*count];
    }
}

static rutile_status fail_unmatched(job_state *job, rutile_scene *scene, const char *text) {
    char *pattern = strndup(text, (size_t)(part_option_material(text) - 1 - text));
    if (!pattern) return JOB_FAIL_MEMORY(job);
    part_list parts;
    rutile_status status = parts_find(scene, &parts, &job->cause);
    if (status == RUTILE_OK) status = parts_fail_unmatched(scene, &parts, pattern, &job->cause);
    parts_free(&parts);
    free(pattern);
    return JOB_FAIL(job, status, "--part matches nothing in any input; %s", job->cause.message);
}

rutile_status shots_check_patterns(job_state *job, const shot_list *shots) {
    const rutile_settings *settings = job->desc.settings;
    if (job->desc.input_count < 2) return RUTILE_OK;
    const char **unmatched = array_zeroed(settings->given.count, sizeof *unmatched);
    if (!unmatched) return JOB_FAIL_MEMORY(job);
    size_t count = 0;
    for (size_t i = 0; i < settings->given.count; i++)
        if (settings->given.items[i].option == option_named("part")) unmatched[count++] = settings->given.items[i].text;
    rutile_scene *last = NULL;
    for (size_t i = 0; count > 0 && i < shots->count; i += MAX(job->gems.count, 1)) {
        rutile_scene *scene;
        if (open_scene(job, &shots->items[i], true, &scene) != RUTILE_OK) continue; /* its render reports why */
        drop_matched(scene, unmatched, &count);
        rutile_scene_destroy(last);
        last = scene;
    }
    rutile_status status = count > 0 && last ? fail_unmatched(job, last, unmatched[0]) : RUTILE_OK;
    rutile_scene_destroy(last);
    free((void *)unmatched);
    return status;
}

rutile_status shot_describe(job_state *job, rutile_scene *scene, const rutile_scene_info **info) {
    TRY(job_check(job, scene_describe(scene, &job->cause)));
    *info = &scene->info;
    job_report_warnings(job, scene->info.warnings, scene->info.warning_count);
    return RUTILE_OK;
}

frame_range frames_of(const rutile_settings *settings) {
    frame_range frames;
    return rutile_settings_frames(settings, &frames.first, &frames.last) ? frames : (frame_range){NO_FRAME, NO_FRAME};
}
