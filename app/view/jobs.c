/* The render thread's longer tasks: the picture at full size, and a stone's tilt plot. */
#include "view/render_thread.h"

#include "curves.h"
#include "paths.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* Coarser than those of `gem tilt`, since someone is waiting. */
enum { TILT_STEP = 5, TILT_COUNT = 180 / TILT_STEP + 1, AZIMUTH_STEP = 45, AZIMUTH_COUNT = 2 };
#define TILT_ERROR 0.01f

typedef struct job {
    rutile_render_desc render;
    rutile_finish_desc finish;
    char *stem, *gem;
    const char *ending;
    parcel made;
} job;

static rutile_status render_whole(render_thread *p, job *e, rutile_error *error) {
    rutile_picture *picture;
    char *name = text_format("%s%s", e->stem, e->ending);
    rutile_status status = rutile_session_render(p->session, p->viewer->scene, &e->render, &picture, error);
    if (status == RUTILE_OK)
        status = rutile_picture_encode(picture, name, &e->finish, &e->made.bytes, &e->made.size, error);
    if (status == RUTILE_OK)
        e->made.about = json_pack("{s:o, s:I, s:s}", "name", json_text(name), "bytes", (json_int_t)e->made.size,
                                  "film_hash", rutile_picture_stats(picture)->film_hash);
    rutile_picture_destroy(picture);
    free(name);
    return status;
}

static rutile_status plot_tilt(render_thread *p, job *e, rutile_error *error) {
    rutile_gauge_view views[AZIMUTH_COUNT * TILT_COUNT], *view = views;
    for (int azimuth = 0; azimuth < AZIMUTH_COUNT * AZIMUTH_STEP; azimuth += AZIMUTH_STEP)
        for (int tilt = -90; tilt <= 90; tilt += TILT_STEP) *view++ = (rutile_gauge_view){(float)tilt, (float)azimuth};
    rutile_gauge_desc desc = rutile_gauge_defaults();
    desc.views = views;
    desc.view_count = AZIMUTH_COUNT * TILT_COUNT;
    desc.error = TILT_ERROR;
    desc.device = e->render.device;
    desc.threads = e->render.threads;
    desc.progress = render_thread_on_progress;
    desc.user = p;
    rutile_gauging *gauging;
    if (rutile_gauge(p->viewer->scene, &desc, &gauging, error) != RUTILE_OK) return error->status;
    char *svg = NULL;
    FILE *out = allocated(open_memstream(&svg, &e->made.size));
    curves_write_svg(&(curves){e->stem, AZIMUTH_COUNT, TILT_COUNT, 1, views, {{e->gem, gauging}}}, out);
    fclose(out);
    e->made.bytes = allocated(svg);
    rutile_gauging_destroy(gauging);
    return RUTILE_OK;
}

static job prepare(render_thread *p, rutile_settings **light) {
    viewer *v = p->viewer;
    const char *gem = choices_text(&v->choices, "gem");
    job e = {.stem = path_stem(v->choices.file), .gem = allocated(strdup(gem ? gem : "")), .ending = v->job_ending};
    viewer_fill_descs(v, &e.render, &e.finish, light);
    e.render.progress = render_thread_on_progress;
    e.render.user = p;
    rutile_session_set_server(p->session, v->server);
    return e;
}

void render_thread_run_job(render_thread *p) {
    viewer *v = p->viewer;
    task asked = v->doing = v->job;
    if (v->load_error || !v->scene) {
        v->job = TASK_NONE;
        viewer_add_event(v, true, "the scene did not load, so there is nothing to work on");
        return;
    }
    rutile_settings *light;
    job e = prepare(p, &light);
    pthread_mutex_unlock(&v->lock);
    rutile_error error;
    rutile_status status = (asked == TASK_RENDERING ? render_whole : plot_tilt)(p, &e, &error);
    pthread_mutex_lock(&v->lock);

    /* One that was stopped but is still wanted, as when the cluster closes, starts again. */
    if (status != RUTILE_CANCELLED && v->job == asked) v->job = TASK_NONE;
    viewer_announce(v);
    e.made.serial = v->serial;
    json_object_set_new(e.made.about, "serial", json_integer((json_int_t)e.made.serial));
    if (status == RUTILE_OK) parcel_replace(asked == TASK_RENDERING ? &v->result : &v->tilt, e.made);
    if (status != RUTILE_OK && status != RUTILE_CANCELLED) viewer_add_event(v, true, error.message);
    rutile_settings_destroy(light);
    free(e.stem);
    free(e.gem);
}
