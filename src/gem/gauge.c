/* Runs the gauge: renders all views of a stone, with adaptive sampling per view. */
#include "gem/gauge.h"

#include "base/error.h"
#include "base/parallel.h"
#include "render/render.h"
#include "scene/checks.h"
#include "settings/defaults.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In degrees. From exactly above, even quartz looks brilliant. */
#define MAX_HAND_TILT 30.0
#define GOLDEN_ANGLE 137.507764

/* Samples per pixel. The maximum keeps the 32-bit counters from overflowing. */
enum { FIRST_SAMPLES = 16, MAX_SAMPLES = 65536 };

/* Each view has one row of the film. The following row is the same view tilted by SCINTILLATION_TILT; it is shared with
 * the next view if that is equal. */
typedef struct gauge_run {
    const rutile_gauge_desc *desc;
    ARRAY(rutile_gauge_view) rows;
    uint32_t *row_of;
    rutile_gauging *gauging;
} gauge_run;

void gauge_use_hand_views(rutile_gauge_desc *desc, rutile_gauge_view views[RUTILE_HAND_VIEWS]) {
    for (uint32_t i = 0; i < RUTILE_HAND_VIEWS; i++)
        views[i] = (rutile_gauge_view){(float)(MAX_HAND_TILT * sqrt((i + 0.5) / RUTILE_HAND_VIEWS)),
                                       (float)fmod(GOLDEN_ANGLE * i, 360)};
    desc->views = views;
    desc->view_count = RUTILE_HAND_VIEWS;
    desc->error = fminf(desc->error * sqrtf(RUTILE_HAND_VIEWS), 1);
}

rutile_render_desc gauge_render_desc(const rutile_gauge_desc *desc) {
    rutile_render_desc render = default_render;
    render.quality = RUTILE_QUALITY_REFERENCE;
    render.seed = desc->seed;
    render.inner_bounces = desc->bounces;
    render.device = desc->device;
    render.threads = desc->threads;
    render.progress = desc->progress;
    render.user = desc->user;
    return render;
}

rutile_status gauge_check_without_views(const rutile_gauge_desc *desc, rutile_error *error) {
    TRY(check_range("head_shadow", desc->head_shadow, 0, RUTILE_MAX_HEAD_SHADOW, error));
    return check_range("error", desc->error, (float)RUTILE_MIN_GAUGE_ERROR, 1, error);
}

static rutile_status check_gauge(const rutile_gauge_desc *desc, rutile_error *error) {
    if (!desc->views) return FAIL(error, RUTILE_BAD_ARGUMENT, "a gauge needs views");
    TRY(check_range("view_count", (float)desc->view_count, 1, RUTILE_MAX_GAUGE_VIEWS, error));
    for (uint32_t i = 0; i < desc->view_count; i++) {
        TRY(check_range("tilt", desc->views[i].tilt, -180, 180, error));
        TRY(check_range("azimuth", desc->views[i].azimuth, -MAX_DEGREES, MAX_DEGREES, error));
    }
    return gauge_check_without_views(desc, error);
}

static bool list_rows(gauge_run *run) {
    for (uint32_t i = 0; i < run->desc->view_count; i++) {
        rutile_gauge_view view = run->desc->views[i], *last = i > 0 ? &run->rows.items[run->rows.count - 1] : NULL;
        if ((!last || last->tilt != view.tilt || last->azimuth != view.azimuth) && !ARRAY_PUSH(run->rows, view))
            return false;
        run->row_of[i] = (uint32_t)run->rows.count - 1;
        view.tilt += SCINTILLATION_TILT;
        if (!ARRAY_PUSH(run->rows, view)) return false;
    }
    return true;
}

typedef struct metrics_job {
    const gauge_run *run;
    const film *film;
} metrics_job;

static void compute_view_metrics(void *context, size_t view) {
    const metrics_job *f = context;
    view_metrics *figures = &f->run->gauging->figures[view];
    *figures = metrics_of_row(f->film, f->run->row_of[view], f->run->row_of[view] + 1);
    figures->of[RUTILE_METRIC_SCINTILLATION].value = MAX(figures->of[RUTILE_METRIC_SCINTILLATION].value, 0);
}

static void compute_metrics(const gauge_run *run, const film *f) {
    parallel_for(thread_count(run->desc->threads), run->desc->view_count, compute_view_metrics, &(metrics_job){run, f});
}

/* The view's largest standard error, divided by the target error. */
static double error_ratio(const gauge_run *run, uint32_t view) {
    double ratio = 0;
    for (int i = 0; i < METRICS; i++)
        ratio = MAX(ratio, run->gauging->figures[view].of[i].standard_error / run->desc->error);
    return ratio;
}

static void update_convergence(void *context, adaptive_state *state, const film *f, uint32_t samples) {
    const gauge_run *run = context;
    size_t width = f->pixels.window.width;
    if (samples < FIRST_SAMPLES) return;
    compute_metrics(run, f);
    state->paths_to_go = 0;
    memset(state->running, 0, film_pixel_count(f));
    for (uint32_t view = 0; view < run->desc->view_count; view++) {
        double ratio = error_ratio(run, view);
        if (ratio < 1) continue;
        memset(state->running + run->row_of[view] * width, 1, 2 * width);
        state->paths_to_go += (double)width * samples * (ratio * ratio - 1);
    }
}

static rutile_status trace_views(gauge_run *run, rutile_session *session, const rutile_scene *scene,
                                 rutile_error *error) {
    const rutile_gauge_desc *desc = run->desc;
    rutile_gauge_desc rows = *desc;
    rows.views = run->rows.items;
    rows.view_count = (uint32_t)run->rows.count;
    rutile_render_desc render = gauge_render_desc(desc);
    render.noise = desc->error;
    render.min_samples = FIRST_SAMPLES;
    render.samples = MAX_SAMPLES;
    gauge_job job = {&(gauge_setup){.desc = &rows}, update_convergence, run};
    TRY(render_gauge(session, scene, &render, &job, &run->gauging->picture, error));
    compute_metrics(run, &run->gauging->picture->film);
    for (uint32_t view = 0; view < desc->view_count; view++)
        if (error_ratio(run, view) > 1)
            picture_warn(run->gauging->picture, "the samples ran out before every error was below the one asked for");
    return RUTILE_OK;
}

rutile_status gauge_scene(rutile_session *session, const rutile_scene *scene, const rutile_gauge_desc *desc,
                          rutile_gauging *gauging, rutile_error *error) {
    TRY(check_gauge(desc, error));
    gauging->view_count = desc->view_count;
    gauging->figures = array_zeroed(desc->view_count, sizeof *gauging->figures);
    gauge_run run = {.desc = desc, .row_of = array_zeroed(desc->view_count, sizeof *run.row_of), .gauging = gauging};
    rutile_status status = gauging->figures && run.row_of && list_rows(&run) ? trace_views(&run, session, scene, error)
                                                                             : FAIL_MEMORY(error);
    free(run.rows.items);
    free(run.row_of);
    return status;
}

void gauging_free(rutile_gauging *gauging) {
    if (gauging->picture) picture_destroy(gauging->picture);
    free(gauging->figures);
}
