/* Changes to the viewer's shared state, and its JSON form for the page. */
#include "view/viewer.h"

#include "base/os/thread.h"
#include "base/os/wakeup.h"
#include "view/export.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_EVENTS = 16 };

void viewer_notify(viewer *v) {
    v->serial++;
    condition_broadcast(&v->changed);
    wakeup_send(v->wakeup);
}

void viewer_invalidate(viewer *v, invalidation level) {
    v->requested.scene += level >= INVALIDATE_SCENE;
    v->requested.trace += level >= INVALIDATE_TRACE;
    v->requested.finish++;
    v->is_render_thread_idle &= level < INVALIDATE_TRACE;
    viewer_notify(v);
}

void viewer_add_event(viewer *v, bool is_error, const char *text) {
    viewer_notify(v);
    if (json_array_size(v->events) == MAX_EVENTS) json_array_remove(v->events, 0);
    json_array_append_new(v->events, json_pack("{s:I, s:s, s:o}", "serial", (json_int_t)v->serial, "kind",
                                               is_error ? "error" : "info", "text", json_text(text)));
}

void json_replace(json_t **slot, json_t *value) {
    json_decref(*slot);
    *slot = value;
}

void payload_replace(payload *slot, payload value) {
    free(slot->bytes);
    json_decref(slot->about);
    *slot = value;
}

void shared_picture_release(shared_picture *p) {
    if (!p || --p->ref_count > 0) return;
    rutile_picture_destroy(p->picture);
    free(p);
}

void viewer_set_picture(viewer *v, shared_picture *next) {
    shared_picture_release(v->shared_picture);
    v->shared_picture = next;
    v->is_picture_new = next != NULL;
}

void viewer_fill_descs(const viewer *v, rutile_render_desc *render, rutile_finish_desc *finish,
                       rutile_settings **live_settings) {
    *render = rutile_render_defaults();
    *finish = rutile_finish_defaults();
    rutile_settings_fill_render(rutile_scene_settings(v->scene), render);
    rutile_settings_fill_finish(rutile_scene_settings(v->scene), finish);
    *live_settings = view_options_to_settings(&v->view_options, false);
    rutile_settings_amend(*live_settings, render, finish, NULL); /* each was checked when it was chosen */
}

/* ---- What the page is told ---- */

static const char *activity_of(const viewer *v) {
    if (v->current_task == TASK_LOADING) return "loading";
    if (v->long_task != TASK_NONE) return v->long_task == TASK_RENDERING ? "rendering" : "gauging";
    if (!v->view_options.file) return "empty";
    bool is_encoded =
        !v->shared_picture || (!v->is_picture_new && !v->is_encoding && v->encoded_revision == v->requested.finish);
    return v->is_render_thread_idle && is_encoded ? "done" : "tracing";
}

static json_t *joined(json_t *all, json_t *first, json_t *second, int add(json_t *, json_t *)) {
    add(all, first);
    add(all, second);
    return all;
}

json_t *viewer_state(const viewer *v) {
    const view_options *c = &v->view_options;
    json_t *state = json_pack("{s:I, s:I, s:s, s:b, s:s?, s:I}", "serial", (json_int_t)v->serial, "revision",
                              (json_int_t)v->requested.finish, "activity", activity_of(v), "is_dropped",
                              c->upload_folder != NULL, "aov", c->aov, "tilt", (json_int_t)v->tilt.serial);
    const struct {
        const char *name;
        json_t *value;
    } shared[] = {{"error", v->load_error ? v->load_error : v->trace_error},
                  {"scene", v->scene_about},
                  {"picture", v->shown.about},
                  {"progress", v->progress},
                  {"result", v->result.about},
                  {"events", v->events}};
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        json_object_set_new(state, shared[i].name, shared[i].value ? json_deep_copy(shared[i].value) : json_null());
    json_object_set_new(state, "swatches", json_integer((json_int_t)v->swatch_count));
    json_t *chosen = view_options_to_json(c);
    json_object_set_new(state, "options", joined(json_object(), v->scene_options, chosen, json_object_update));
    json_decref(chosen);
    json_object_set_new(state, "warnings",
                        joined(json_array(), v->scene_warnings, v->trace_warnings, json_array_extend));
    json_object_set_new(state, "file", c->file ? json_text(view_options_file_name(c)) : json_null());
    json_object_set_new(state, "sky_file", c->sky_name ? json_text(c->sky_name) : json_null());
    char *command = c->file ? export_command(c) : NULL;
    json_object_set_new(state, "command", command ? json_text(command) : json_null());
    free(command);
    return state;
}

void viewer_free(viewer *v) {
    json_t *all[] = {v->scene_about, v->scene_options, v->scene_warnings, v->trace_warnings,
                     v->progress,    v->load_error,    v->trace_error,    v->events};
    for (size_t i = 0; i < sizeof all / sizeof(json_t *); i++) json_decref(all[i]);
    payload_replace(&v->shown, (payload){0});
    payload_replace(&v->result, (payload){0});
    payload_replace(&v->tilt, (payload){0});
    shared_picture_release(v->shared_picture);
    rutile_scene_destroy(v->scene);
    watch_free(&v->watch);
    view_options_free(&v->view_options);
}
