/* The render thread's long tasks: rendering at full size, and a stone's tilt plot. */
#include "view/render_thread.h"

#include "base/os/thread.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* Steps in degrees. They are coarser than those of `gem tilt`, since the user is waiting. */
enum { TILT_STEP = 5, TILT_COUNT = 180 / TILT_STEP + 1, AZIMUTH_STEP = 45, AZIMUTH_COUNT = 2 };
#define TILT_ERROR 0.01f

typedef struct long_task_state {
    rutile_render_desc render;
    rutile_finish_desc finish;
    char *stem, *gem;
    const char *ending;
    payload made;
} long_task_state;

static rutile_status render_whole(render_thread *r, long_task_state *state, rutile_error *error) {
    rutile_picture *picture;
    char *name = text_format("%s%s", state->stem, state->ending);
    rutile_status status = rutile_session_render(r->session, r->viewer->scene, &state->render, &picture, error);
    if (status == RUTILE_OK)
        status = rutile_picture_encode(picture, name, &state->finish, &state->made.bytes, &state->made.size, error);
    if (status == RUTILE_OK)
        state->made.about = json_pack("{s:o, s:I, s:s}", "name", json_text(name), "bytes", (json_int_t)state->made.size,
                                      "film_hash", rutile_picture_stats(picture)->film_hash);
    rutile_picture_destroy(picture);
    free(name);
    return status;
}

static rutile_status plot_tilt(render_thread *r, long_task_state *state, rutile_error *error) {
    rutile_gauge_view views[AZIMUTH_COUNT * TILT_COUNT], *view = views;
    for (int azimuth = 0; azimuth < AZIMUTH_COUNT * AZIMUTH_STEP; azimuth += AZIMUTH_STEP)
        for (int tilt = -90; tilt <= 90; tilt += TILT_STEP) *view++ = (rutile_gauge_view){(float)tilt, (float)azimuth};
    rutile_gauge_desc desc = rutile_gauge_defaults();
    desc.views = views;
    desc.view_count = AZIMUTH_COUNT * TILT_COUNT;
    desc.error = TILT_ERROR;
    desc.device = state->render.device;
    desc.threads = state->render.threads;
    desc.progress = render_thread_on_progress;
    desc.user = r;
    rutile_gauging *gauging;
    if (rutile_gauge(r->viewer->scene, &desc, &gauging, error) != RUTILE_OK) return error->status;
    rutile_curves curves = {state->stem, AZIMUTH_COUNT, TILT_COUNT, 1, views, {{state->gem, gauging}}};
    rutile_status status = rutile_curves_encode(&curves, ".svg", &state->made.bytes, &state->made.size, error);
    rutile_gauging_destroy(gauging);
    return status;
}

static long_task_state prepare(render_thread *r, rutile_settings **live_settings) {
    viewer *v = r->viewer;
    const char *gem = view_options_get(&v->view_options, "gem");
    long_task_state state = {.stem = text_stem(v->view_options.file),
                             .gem = allocated(strdup(gem ? gem : "")),
                             .ending = v->result_extension};
    viewer_fill_descs(v, &state.render, &state.finish, live_settings);
    state.render.progress = render_thread_on_progress;
    state.render.user = r;
    rutile_session_set_server(r->session, v->server);
    return state;
}

void render_thread_run_long_task(render_thread *r) {
    viewer *v = r->viewer;
    task asked = v->current_task = v->long_task;
    if (v->load_error || !v->scene) {
        v->long_task = TASK_NONE;
        viewer_add_event(v, true, "the scene did not load, so there is nothing to work on");
        return;
    }
    rutile_settings *live_settings;
    long_task_state state = prepare(r, &live_settings);
    mutex_unlock(&v->lock);
    rutile_error error;
    rutile_status status = (asked == TASK_RENDERING ? render_whole : plot_tilt)(r, &state, &error);
    mutex_lock(&v->lock);

    /* A task that was interrupted but is still wanted, as when the cluster closes, starts again. */
    if (status != RUTILE_CANCELLED && v->long_task == asked) v->long_task = TASK_NONE;
    viewer_notify(v);
    state.made.serial = v->serial;
    json_object_set_new(state.made.about, "serial", json_integer((json_int_t)state.made.serial));
    if (status == RUTILE_OK) payload_replace(asked == TASK_RENDERING ? &v->result : &v->tilt, state.made);
    if (status != RUTILE_OK && status != RUTILE_CANCELLED) viewer_add_event(v, true, error.message);
    rutile_settings_destroy(live_settings);
    free(state.stem);
    free(state.gem);
}
