/* After a change comes a small picture at once, and if nothing more changes, the whole one. */
#include "view/render_thread.h"

#include "clock.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#define QUICK_SECONDS 0.035
#define SETTLE_SECONDS 0.15
#define REPORT_SECONDS 0.2

enum { FEWEST_QUICK_PATHS = 96 * 96, MOST_QUICK_SAMPLES = 16, NANOSECONDS = 1000000000 };

/* With all of them at hand, picking and showing another AOV need no tracing. */
#define ALL_AOVS ((2u << RUTILE_AOV_ID) - 1)

static bool is_outdated(const render_thread *p) {
    const viewer *v = p->viewer;
    if (v->is_quitting || v->parting_server) return true;
    return v->job != (v->doing == TASK_TRACING ? TASK_NONE : v->doing) ||
           (v->doing == TASK_TRACING && v->wished.trace != p->in_hand.trace);
}

bool render_thread_on_progress(const rutile_progress *progress, void *user) {
    render_thread *p = user;
    viewer *v = p->viewer;
    pthread_mutex_lock(&v->lock);
    if (clock_seconds() >= p->next_report || progress->fraction == 1) {
        p->next_report = clock_seconds() + REPORT_SECONDS;
        json_replace(&v->progress, json_pack("{s:f, s:f, s:f, s:o}", "fraction", progress->fraction, "seconds_left",
                                             progress->seconds_left, "paths_a_second", progress->paths_a_second,
                                             "device", json_text(progress->device)));
        viewer_announce(v);
    }
    bool goes_on = !is_outdated(p);
    pthread_mutex_unlock(&v->lock);
    return goes_on;
}

static void hand_over(render_thread *p, rutile_picture *picture, int kind) {
    plate *made = allocated(malloc(sizeof *made));
    *made = (plate){picture, p->in_hand, kind, .users = 1};
    viewer_set_plate(p->viewer, made);
}

static void on_preview(rutile_picture *picture, void *user) {
    render_thread *p = user;
    pthread_mutex_lock(&p->viewer->lock);
    hand_over(p, picture, PLATE_SO_FAR);
    pthread_cond_broadcast(&p->viewer->changed);
    pthread_mutex_unlock(&p->viewer->lock);
}

/* Fewer pixels, or on a fast device several samples. */
static void make_quick(const render_thread *p, rutile_render_desc *desc) {
    double width = p->full_width ? p->full_width : desc->fit_width;
    double height = p->full_height ? p->full_height : desc->fit_height;
    double scale = fmin(fmin(desc->fit_width / width, desc->fit_height / height), 1);
    double samples = p->quick_paths / (width * height * scale * scale);
    scale *= fmin(sqrt(samples), 1);
    desc->fit_width = (uint32_t)fmin(ceil(width * scale), desc->fit_width);
    desc->fit_height = (uint32_t)fmin(ceil(height * scale), desc->fit_height);
    desc->samples =
        (uint32_t)fmin(fmax(samples, 1), desc->samples ? MIN(desc->samples, MOST_QUICK_SAMPLES) : MOST_QUICK_SAMPLES);
    desc->noise = 0;
    desc->denoise = RUTILE_OFF;
    desc->progress = NULL;
    desc->preview = NULL;
}

static void learn_from(render_thread *p, const rutile_picture *picture) {
    const rutile_stats *stats = rutile_picture_stats(picture);
    double paths = QUICK_SECONDS * (double)stats->paths / fmax(stats->render_seconds, 1e-4);
    p->quick_paths = fmax(fmin(paths, 4 * p->quick_paths), FEWEST_QUICK_PATHS);
    p->full_width = rutile_picture_shot(picture)->width;
    p->full_height = rutile_picture_shot(picture)->height;
}

/* The picture is NULL if it failed or was stopped. */
static rutile_status trace(render_thread *p, bool is_quick, rutile_picture **picture) {
    viewer *v = p->viewer;
    rutile_render_desc desc;
    rutile_settings *light;
    viewer_fill_descs(v, &desc, &(rutile_finish_desc){0}, &light);
    desc.aovs = ALL_AOVS;
    desc.window = (rutile_window){0};
    desc.fit_width = v->choices.width;
    desc.fit_height = v->choices.height;
    desc.progress = render_thread_on_progress;
    desc.preview = on_preview;
    desc.user = p;
    if (is_quick) make_quick(p, &desc);
    rutile_session_set_server(p->session, is_quick ? NULL : v->server);
    p->in_hand = v->wished;
    v->doing = TASK_TRACING;

    pthread_mutex_unlock(&v->lock);
    rutile_error error;
    rutile_status status = rutile_session_render(p->session, v->scene, &desc, picture, &error);
    rutile_settings_destroy(light);
    pthread_mutex_lock(&v->lock);
    json_replace(&v->trace_error, status == RUTILE_OK || status == RUTILE_CANCELLED ? NULL : json_text(error.message));
    const rutile_stats *stats = *picture ? rutile_picture_stats(*picture) : NULL;
    if (stats) json_replace(&v->trace_warnings, json_append_texts(json_array(), stats->warnings, stats->warning_count));
    if (stats && p->in_hand.trace == v->wished.trace && !v->load_error)
        choices_find_unused(&v->choices, *picture, v->scene);
    return status;
}

static void sketch(render_thread *p) {
    rutile_picture *picture;
    if (trace(p, true, &picture) != RUTILE_OK) p->painted = p->in_hand.trace;
    p->sketched = p->in_hand.trace;
    if (!picture) return;
    learn_from(p, picture);
    hand_over(p, picture, PLATE_QUICK);
    encoder_thread_encode(p->viewer); /* its own thread may be busy with a large one */
    p->settle_at = clock_seconds() + SETTLE_SECONDS;
}

static void paint(render_thread *p) {
    rutile_picture *picture;
    if (trace(p, false, &picture) != RUTILE_CANCELLED) p->painted = p->in_hand.trace;
    if (picture) hand_over(p, picture, PLATE_WHOLE);
}

static void see_server_off(render_thread *p) {
    viewer *v = p->viewer;
    rutile_server *server = v->parting_server;
    v->parting_server = NULL;
    pthread_mutex_unlock(&v->lock);
    rutile_session_set_server(p->session, NULL);
    rutile_server_destroy(server);
    pthread_mutex_lock(&v->lock);
}

static void wait_until(viewer *v, double seconds) {
    struct timespec until = {(time_t)seconds, (long)(fmod(seconds, 1) * NANOSECONDS)};
    pthread_cond_clockwait(&v->changed, &v->lock, CLOCK_MONOTONIC, &until);
}

static void rest(viewer *v) {
    if (!v->is_render_thread_idle) viewer_announce(v);
    v->is_render_thread_idle = true;
    pthread_cond_wait(&v->changed, &v->lock);
}

static void take_step(render_thread *p) {
    viewer *v = p->viewer;
    if (v->parting_server)
        see_server_off(p);
    else if (v->choices.file && p->loaded != v->wished.scene)
        render_thread_load(p);
    else if (v->scene && p->sketched != v->wished.trace)
        sketch(p);
    else if (v->job != TASK_NONE)
        render_thread_run_job(p);
    else if (!v->scene || p->painted == v->wished.trace)
        rest(v);
    else if (clock_seconds() < p->settle_at)
        wait_until(v, p->settle_at);
    else
        paint(p);
    v->doing = TASK_NONE;
}

void *render_thread_run(void *context) {
    viewer *v = context;
    render_thread p = {.viewer = v, .quick_paths = FEWEST_QUICK_PATHS};
    rutile_session_create(&p.session, NULL);
    allocated(p.session);
    pthread_mutex_lock(&v->lock);
    while (!v->is_quitting) take_step(&p);
    pthread_mutex_unlock(&v->lock);
    rutile_session_destroy(p.session);
    return NULL;
}
