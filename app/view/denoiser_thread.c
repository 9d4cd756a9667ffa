/* The denoiser thread: it denoises the render thread's latest picture, and passes it to the encoder thread. */
#include "base/os/clock.h"
#include "view/viewer.h"

/* After a preview the denoiser rests this many times as long as it worked, so that most of the time goes to tracing. */
#define REST_OVER_WORK 3

typedef struct denoising {
    viewer *viewer;
    const shared_picture *picture;
} denoising;

/* A complete picture stays wanted after a load has failed, since no other is coming. */
static bool is_outdated(const viewer *v, const shared_picture *p) {
    if (v->is_quitting || (p->made_for.trace != v->requested.trace && !v->load_error)) return true;
    return v->noisy_picture && v->noisy_picture->kind == PICTURE_COMPLETE;
}

static bool goes_on(void *context) {
    const denoising *d = context;
    mutex_lock(&d->viewer->lock);
    bool is_wanted = !is_outdated(d->viewer, d->picture);
    mutex_unlock(&d->viewer->lock);
    return is_wanted;
}

static void denoise(viewer *v) {
    shared_picture *p = v->noisy_picture;
    v->noisy_picture = NULL;
    v->is_denoising = true;
    rutile_render_desc render;
    rutile_settings *live_settings;
    viewer_fill_descs(v, &render, &(rutile_finish_desc){0}, &live_settings);
    rutile_settings_destroy(live_settings);
    rutile_error error;
    rutile_status status = RUTILE_CANCELLED;
    if (!is_outdated(v, p)) {
        mutex_unlock(&v->lock);
        status = rutile_picture_denoise_preview(p->picture, render.threads, p->kind == PICTURE_PARTIAL, goes_on,
                                                &(denoising){v, p}, &error);
        mutex_lock(&v->lock);
    }
    if (status != RUTILE_OK && status != RUTILE_CANCELLED) json_replace(&v->trace_error, json_text(error.message));
    if (status == RUTILE_CANCELLED || is_outdated(v, p))
        shared_picture_release(p);
    else
        viewer_set_picture(v, p);
    v->is_denoising = false;
    viewer_notify(v);
}

void *denoiser_thread_run(void *context) {
    viewer *v = context;
    double rests_until = 0;
    uint64_t last_revision = 0;
    mutex_lock(&v->lock);
    while (!v->is_quitting) {
        const shared_picture *p = v->noisy_picture;
        double start = seconds_now();
        if (!p) {
            condition_wait(&v->changed, &v->lock);
        } else if (p->kind == PICTURE_PARTIAL && p->made_for.trace == last_revision && start < rests_until) {
            condition_wait_for(&v->changed, &v->lock, rests_until - start);
        } else {
            last_revision = p->made_for.trace;
            denoise(v);
            rests_until = seconds_now() + REST_OVER_WORK * (seconds_now() - start);
        }
    }
    mutex_unlock(&v->lock);
    return NULL;
}
