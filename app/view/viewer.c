#include "view/viewer.h"

#include "view/recipe.h"

#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

enum { MOST_EVENTS = 16 };

void viewer_announce(viewer *v) {
    v->serial++;
    pthread_cond_broadcast(&v->changed);
    eventfd_write(v->bell, 1);
}

void viewer_wish(viewer *v, upheaval how_much) {
    v->wished.scene += how_much >= UPHEAVAL_SCENE;
    v->wished.trace += how_much >= UPHEAVAL_TRACE;
    v->wished.finish++;
    v->is_render_thread_idle &= how_much < UPHEAVAL_TRACE;
    viewer_announce(v);
}

void viewer_add_event(viewer *v, bool is_error, const char *text) {
    viewer_announce(v);
    if (json_array_size(v->events) == MOST_EVENTS) json_array_remove(v->events, 0);
    json_array_append_new(v->events, json_pack("{s:I, s:s, s:o}", "serial", (json_int_t)v->serial, "kind",
                                               is_error ? "error" : "info", "text", json_text(text)));
}

void json_replace(json_t **slot, json_t *value) {
    json_decref(*slot);
    *slot = value;
}

void parcel_replace(parcel *slot, parcel value) {
    free(slot->bytes);
    json_decref(slot->about);
    *slot = value;
}

void plate_release(plate *p) {
    if (!p || --p->users > 0) return;
    rutile_picture_destroy(p->picture);
    free(p);
}

void viewer_set_plate(viewer *v, plate *next) {
    plate_release(v->plate);
    v->plate = next;
    v->is_plate_new = next != NULL;
}

void viewer_fill_descs(const viewer *v, rutile_render_desc *render, rutile_finish_desc *finish,
                       rutile_settings **light) {
    *render = rutile_render_defaults();
    *finish = rutile_finish_defaults();
    rutile_settings_fill_render(rutile_scene_settings(v->scene), render);
    rutile_settings_fill_finish(rutile_scene_settings(v->scene), finish);
    *light = choices_settings(&v->choices, false);
    rutile_settings_amend(*light, render, finish, NULL); /* each was checked when it was chosen */
}

/* ---- What the page is told ---- */

static const char *activity_of(const viewer *v) {
    if (v->doing == TASK_LOADING) return "loading";
    if (v->job != TASK_NONE) return v->job == TASK_RENDERING ? "rendering" : "gauging";
    if (!v->choices.file) return "empty";
    bool is_developed = !v->plate || (!v->is_plate_new && !v->is_developing && v->developed_for == v->wished.finish);
    return v->is_render_thread_idle && is_developed ? "done" : "tracing";
}

static json_t *joined(json_t *all, json_t *first, json_t *second, int add(json_t *, json_t *)) {
    add(all, first);
    add(all, second);
    return all;
}

json_t *viewer_state(const viewer *v) {
    const choices *c = &v->choices;
    json_t *state = json_pack("{s:I, s:I, s:s, s:b, s:s?, s:I}", "serial", (json_int_t)v->serial, "revision",
                              (json_int_t)v->wished.finish, "activity", activity_of(v), "is_dropped",
                              c->drop_folder != NULL, "aov", c->aov, "tilt", (json_int_t)v->tilt.serial);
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
    json_t *chosen = choices_shown(c);
    json_object_set_new(state, "options", joined(json_object(), v->scene_options, chosen, json_object_update));
    json_decref(chosen);
    json_object_set_new(state, "warnings",
                        joined(json_array(), v->scene_warnings, v->trace_warnings, json_array_extend));
    json_object_set_new(state, "file", c->file ? json_text(choices_file_name(c)) : json_null());
    json_object_set_new(state, "sky_file", c->sky_name ? json_text(c->sky_name) : json_null());
    char *command = c->file ? recipe_command(c) : NULL;
    json_object_set_new(state, "command", command ? json_text(command) : json_null());
    free(command);
    return state;
}

void viewer_free(viewer *v) {
    json_t *all[] = {v->scene_about, v->scene_options, v->scene_warnings, v->trace_warnings,
                     v->progress,    v->load_error,    v->trace_error,    v->events};
    for (size_t i = 0; i < sizeof all / sizeof(json_t *); i++) json_decref(all[i]);
    parcel_replace(&v->shown, (parcel){0});
    parcel_replace(&v->result, (parcel){0});
    parcel_replace(&v->tilt, (parcel){0});
    plate_release(v->plate);
    rutile_scene_destroy(v->scene);
    watch_free(&v->watch);
    choices_free(&v->choices);
}
