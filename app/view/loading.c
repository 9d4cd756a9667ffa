/* Loads the scene on the render thread, and watches its files. If a load fails, the previous scene stays. */
#include "view/render_thread.h"

#include "base/file.h"
#include "base/os/file_info.h"
#include "base/os/thread.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* Removes the upload's temporary folder from a message, since it means nothing to the user. */
static json_t *without_folder(const char *text, const char *folder) {
    char *own = allocated(strdup(text)), *prefix = folder ? text_format("%s/", folder) : NULL;
    for (char *at; prefix && (at = strstr(own, prefix));)
        memmove(at, at + strlen(prefix), strlen(at + strlen(prefix)) + 1);
    json_t *result = json_text(own);
    free(prefix);
    free(own);
    return result;
}

static json_t *describe(const rutile_scene_info *info, uint64_t serial) {
    json_t *animations = json_array();
    for (uint32_t i = 0; i < info->animations; i++)
        json_array_append_new(animations, json_pack("{s:o, s:f}", "name", json_text(info->animation_names[i]),
                                                    "duration", (double)info->animation_durations[i]));
    const double *low = info->bounds[0], *high = info->bounds[1];
    return json_pack("{s:I, s:I, s:o, s:o, s:o, s:i, s:b, s:[[fff][fff]]}", "serial", (json_int_t)serial, "triangles",
                     (json_int_t)info->triangles, "cameras",
                     json_append_texts(json_array(), info->camera_names, info->cameras), "variants",
                     json_append_texts(json_array(), info->variant_names, info->variants), "animations", animations,
                     "movers", (int)info->movers, "is_stone", info->gems > 0, "bounds", low[0], low[1], low[2], high[0],
                     high[1], high[2]);
}

static json_t *options_of(const rutile_scene *scene) {
    json_t *options = json_object();
    const char *name, *text;
    for (uint32_t i = 0; (text = rutile_settings_list(rutile_scene_settings(scene), i, &name)); i++)
        json_object_set_new(options, name, json_text(text));
    return options;
}

static void take_scene(render_thread *r, rutile_scene *scene, const rutile_scene_info *info, const char *folder) {
    viewer *v = r->viewer;
    rutile_session_hold(r->session, scene);
    rutile_scene_destroy(v->scene);
    v->scene = scene;
    json_replace(&v->load_error, NULL);
    json_replace(&v->scene_about, describe(info, r->loaded_revision));
    json_replace(&v->scene_options, options_of(scene));
    json_replace(&v->scene_warnings, json_array());
    for (uint32_t i = 0; i < info->warning_count; i++)
        json_array_append_new(v->scene_warnings, without_folder(info->warnings[i], folder));
    if (rutile_settings_frames(rutile_scene_settings(scene), &(uint32_t){0}, &(uint32_t){0}))
        json_array_append_new(v->scene_warnings,
                              json_string("the scene asks for a sequence; this is a single picture"));
    payload_replace(&v->tilt, (payload){0});
}

/* Adds to the previous scene's watched files each file that the error names, and the scene's folder, where a missing
 * file may appear. */
static void watch_after_failed_load(watch *w, const char *path, const char *message, file_time start) {
    char *parts = allocated(strdup(message)), folder[PATH_MAX];
    watch_add(w, path, start);
    watch_add(w, path_folder(path, folder), start);
    for (char *rest = parts, *part; (part = strsep(&rest, ":")) && rest;) watch_add(w, part + strspn(part, " "), start);
    free(parts);
}

void render_thread_load(render_thread *r) {
    viewer *v = r->viewer;
    char *path = allocated(strdup(v->view_options.file));
    char *folder = v->view_options.upload_folder ? allocated(strdup(v->view_options.upload_folder)) : NULL;
    rutile_settings *settings = view_options_to_settings(&v->view_options, true);
    revisions requested = v->requested;
    r->loaded_revision = requested.scene;
    v->current_task = TASK_LOADING;
    viewer_notify(v);

    mutex_unlock(&v->lock);
    file_time start = file_time_now();
    rutile_scene *scene;
    const rutile_scene_info *info = NULL;
    rutile_error error;
    rutile_status status = folder ? rutile_scene_open_within(folder, path, settings, &scene, &error)
                                  : rutile_scene_open(path, settings, &scene, &error);
    if (status == RUTILE_OK) status = rutile_scene_describe(scene, &info, &error);
    mutex_lock(&v->lock);

    if (status == RUTILE_OK || folder) watch_free(&v->watch);
    if (status == RUTILE_OK) {
        take_scene(r, scene, info, folder);
        for (uint32_t i = 0; i < info->file_count && !folder; i++) watch_add(&v->watch, info->files[i], start);
    } else {
        rutile_scene_destroy(scene);
        json_replace(&v->load_error, without_folder(error.message, folder));
        if (!folder) watch_after_failed_load(&v->watch, path, error.message, start);
        if (r->complete_revision == r->quick_revision && requested.trace == r->quick_revision + 1)
            r->quick_revision = r->complete_revision = requested.trace;
    }
    v->current_task = TASK_NONE;
    viewer_notify(v);
    rutile_settings_destroy(settings);
    free(folder);
    free(path);
}
