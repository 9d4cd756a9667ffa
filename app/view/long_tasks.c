/* The render thread's long tasks: rendering shots, and a stone's tilt plot. */
#include "view/render_thread.h"

#include "base/os/thread.h"
#include "text.h"

#include <stdlib.h>

/* Steps in degrees. They are coarser than those of `gem tilt`, since the user is waiting. */
enum { TILT_STEP = 5, TILT_COUNT = 180 / TILT_STEP + 1, AZIMUTH_STEP = 45, AZIMUTH_COUNT = 2 };
#define TILT_ERROR 0.01f

static rutile_status plot_tilt(render_thread *r, const rutile_scene *stone, const rutile_render_desc *render,
                               const char *title, payload *made, rutile_error *error) {
    rutile_gauge_view views[AZIMUTH_COUNT * TILT_COUNT], *view = views;
    for (int azimuth = 0; azimuth < AZIMUTH_COUNT * AZIMUTH_STEP; azimuth += AZIMUTH_STEP)
        for (int tilt = -90; tilt <= 90; tilt += TILT_STEP) *view++ = (rutile_gauge_view){(float)tilt, (float)azimuth};
    rutile_gauge_desc desc = rutile_gauge_defaults();
    desc.views = views;
    desc.view_count = AZIMUTH_COUNT * TILT_COUNT;
    desc.error = TILT_ERROR;
    desc.device = render->device;
    desc.threads = render->threads;
    desc.progress = render_thread_on_progress;
    desc.user = r;
    rutile_gauging *gauging;
    if (rutile_gauge(stone, &desc, &gauging, error) != RUTILE_OK) return error->status;
    const char *gem = rutile_settings_get(rutile_scene_settings(r->viewer->scene), "gem");
    rutile_curves curves = {title, AZIMUTH_COUNT, TILT_COUNT, 1, views, {{gem ?: "", gauging}}};
    rutile_status status = rutile_curves_encode(&curves, ".svg", &made->bytes, &made->size, error);
    rutile_gauging_destroy(gauging);
    return status;
}

static rutile_status run_tilt(render_thread *r, rutile_error *error) {
    viewer *v = r->viewer;
    rutile_settings *live_settings;
    rutile_render_desc render;
    viewer_fill_descs(v, &render, &(rutile_finish_desc){0}, &live_settings);
    char *stem = text_stem(v->document.path);
    rutile_scene *stone = stone_copy_shown(v);
    payload made = {0};
    mutex_unlock(&v->lock);
    rutile_status status = plot_tilt(r, stone ?: v->scene, &render, stem, &made, error);
    mutex_lock(&v->lock);
    made.serial = v->serial + 1;
    if (status == RUTILE_OK) payload_replace(&v->tilt, made);
    rutile_settings_destroy(live_settings);
    rutile_scene_destroy(stone);
    free(stem);
    return status;
}

static rutile_status run_shots(render_thread *r, rutile_error *error) {
    viewer *v = r->viewer;
    r->shots = v->shots;
    v->shots = NULL;
    rutile_session_set_server(r->session, v->server);
    result_file made = {0};
    mutex_unlock(&v->lock);
    rutile_status status = render_thread_render_shots(r, &made, error);
    mutex_lock(&v->lock);
    json_object_set_new(made.about, "serial", json_integer((json_int_t)v->serial + 1));
    result_file_replace(status == RUTILE_OK ? &v->result : &made, status == RUTILE_OK ? made : (result_file){0});
    if (status == RUTILE_CANCELLED)
        v->shots = r->shots;
    else
        shot_list_destroy(r->shots);
    r->shots = NULL;
    return status;
}

void render_thread_run_long_task(render_thread *r) {
    viewer *v = r->viewer;
    task asked = v->current_task = v->long_task;
    rutile_error error = {RUTILE_BAD_FILE, "the scene did not load, so there is nothing to work on"};
    rutile_status status =
        v->load_error || !v->scene ? error.status : (asked == TASK_RENDERING ? run_shots : run_tilt)(r, &error);
    /* A task that was interrupted but is still wanted, as when the cluster closes, starts again. */
    if (status != RUTILE_CANCELLED && v->long_task == asked) v->long_task = TASK_NONE;
    if (status != RUTILE_OK && status != RUTILE_CANCELLED) viewer_add_event(v, true, error.message);
    viewer_notify(v);
}
