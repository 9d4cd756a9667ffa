/* The encoder thread: it finishes the latest picture, and encodes it as a PNG for the
 * page. */
#include "base/os/thread.h"
#include "view/viewer.h"

#include <stdlib.h>

#define PICTURE_NAME "preview.png"

json_t *describe_shot(const rutile_shot *shot) {
    static const char *const projections[] = {"perspective", "orthographic", "equirect"};
    const rutile_look *l = &shot->look;
    json_t *camera = json_pack("{s:o, s:o, s:o, s:o, s:f, s:f, s:o}", "origin", json_numbers(shot->origin, 3), "right",
                               json_numbers(shot->right, 3), "up", json_numbers(shot->up, 3), "forward",
                               json_numbers(shot->forward, 3), "half_width", shot->half_width, "half_height",
                               shot->half_height, "shift", json_numbers(shot->shift, 2));
    return json_pack("{s:o, s:o, s:f, s:f, s:f, s:s, s:o}", "from", json_numbers(l->from, 3), "at",
                     json_numbers(l->at, 3), "fov", (double)l->fov, "focus", (double)l->focus, "aperture",
                     (double)l->aperture, "projection", projections[shot->projection], "camera", camera);
}

static json_t *describe(const shared_picture *p, uint64_t serial, uint64_t revision) {
    const rutile_stats *stats = rutile_picture_stats(p->picture);
    const rutile_shot *shot = rutile_picture_shot(p->picture);
    return json_pack("{s:I, s:I, s:i, s:i, s:i, s:i, s:b, s:f, s:i, s:b, s:o}", "serial", (json_int_t)serial,
                     "revision", (json_int_t)revision, "width", (int)stats->width, "height", (int)stats->height,
                     "full_width", (int)shot->width, "full_height", (int)shot->height, "is_quick",
                     p->kind == PICTURE_QUICK, "samples", stats->mean_samples, "most_samples", (int)stats->samples,
                     "is_denoised", stats->denoiser != NULL, "shot", describe_shot(shot));
}

static rutile_status encode(shared_picture *p, int aov, const rutile_finish_desc *finish, payload *made,
                            rutile_error *error) {
    if (aov != THE_PICTURE)
        return rutile_picture_encode_aov(p->picture, (rutile_aov)aov, PICTURE_NAME, &made->bytes, &made->size, error);
    return rutile_picture_encode(p->picture, PICTURE_NAME, finish, &made->bytes, &made->size, error);
}

void encoder_thread_encode(viewer *v) {
    shared_picture *p = v->shared_picture;
    p->ref_count++;
    rutile_render_desc render;
    rutile_finish_desc finish;
    rutile_settings *live_settings;
    viewer_fill_descs(v, &render, &finish, &live_settings);
    rutile_settings_destroy(live_settings);
    finish.bits = 8;
    /* The scene may be replaced while the lock is released, so the files' names must be the picture's own. */
    rutile_finish_desc own = rutile_finish_defaults();
    rutile_picture_fill_finish(p->picture, &own);
    finish.backplate = finish.backplate ? own.backplate : NULL;
    finish.lut = own.lut;
    int aov = view_options_aov_number(v->view_options.aov);
    payload made = {.serial = ++v->encode_count};
    made.about =
        describe(p, made.serial, p->made_for.trace == v->requested.trace ? v->requested.finish : p->made_for.finish);
    v->encoded_revision = v->requested.finish;
    v->is_picture_new = false;

    mutex_unlock(&v->lock);
    rutile_error error;
    rutile_status status = encode(p, aov, &finish, &made, &error);
    mutex_lock(&v->lock);
    if (status != RUTILE_OK) json_replace(&v->trace_error, json_text(error.message));
    if (status == RUTILE_OK && made.serial > v->shown.serial) {
        payload_replace(&v->shown, made);
        v->shown_trace = p->made_for.trace;
    } else {
        payload_replace(&made, (payload){0});
    }
    shared_picture_release(p);
    viewer_notify(v);
}

/* Whether the picture needs encoding. One of an outdated view is skipped, unless no newer picture is coming. */
static bool is_due(const viewer *v) {
    if (!v->shared_picture || (v->shared_picture->made_for.trace != v->requested.trace && !v->is_render_thread_idle))
        return false;
    return v->is_picture_new || v->encoded_revision != v->requested.finish;
}

void *encoder_thread_run(void *context) {
    viewer *v = context;
    mutex_lock(&v->lock);
    while (!v->is_quitting) {
        v->is_encoding = is_due(v);
        if (v->is_encoding)
            encoder_thread_encode(v);
        else
            condition_wait(&v->changed, &v->lock);
    }
    mutex_unlock(&v->lock);
    return NULL;
}
