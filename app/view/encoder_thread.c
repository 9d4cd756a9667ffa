#include "view/viewer.h"

#include <stdlib.h>

#define PICTURE_NAME "preview.png"

static json_t *describe(const plate *p, uint64_t serial, uint64_t revision) {
    static const char *const projections[] = {"perspective", "orthographic", "equirect"};
    const rutile_stats *stats = rutile_picture_stats(p->picture);
    const rutile_shot *shot = rutile_picture_shot(p->picture);
    const rutile_look *l = &shot->look;
    json_t *view = json_pack("{s:[fff], s:[fff], s:f, s:f, s:f, s:s}", "from", l->from[0], l->from[1], l->from[2], "at",
                             l->at[0], l->at[1], l->at[2], "fov", (double)l->fov, "focus", (double)l->focus, "aperture",
                             (double)l->aperture, "projection", projections[shot->projection]);
    return json_pack("{s:I, s:I, s:i, s:i, s:i, s:i, s:b, s:f, s:i, s:o}", "serial", (json_int_t)serial, "revision",
                     (json_int_t)revision, "width", (int)stats->width, "height", (int)stats->height, "full_width",
                     (int)shot->width, "full_height", (int)shot->height, "is_quick", p->kind == PLATE_QUICK, "samples",
                     stats->mean_samples, "most_samples", (int)stats->samples, "shot", view);
}

/* Only the encoder thread's own thread meets a whole plate, so no other reads it while it is denoised. */
static rutile_status encode(plate *p, int aov, const rutile_finish_desc *finish, uint32_t threads, parcel *made,
                            rutile_error *error) {
    if (aov != THE_PICTURE)
        return rutile_picture_encode_aov(p->picture, (rutile_aov)aov, PICTURE_NAME, &made->bytes, &made->size, error);
    if (p->kind == PLATE_WHOLE && rutile_picture_denoise(p->picture, threads, error) != RUTILE_OK) return error->status;
    return rutile_picture_encode(p->picture, PICTURE_NAME, finish, &made->bytes, &made->size, error);
}

void encoder_thread_encode(viewer *v) {
    plate *p = v->plate;
    p->users++;
    rutile_render_desc render;
    rutile_finish_desc finish;
    rutile_settings *light;
    viewer_fill_descs(v, &render, &finish, &light);
    rutile_settings_destroy(light);
    finish.bits = 8;
    int aov = choices_aov_number(v->choices.aov);
    parcel made = {.serial = ++v->developments};
    made.about = describe(p, made.serial, p->made_for.trace == v->wished.trace ? v->wished.finish : p->made_for.finish);
    v->developed_for = v->wished.finish;
    v->is_plate_new = false;

    pthread_mutex_unlock(&v->lock);
    rutile_error error;
    rutile_status status = encode(p, aov, &finish, render.threads, &made, &error);
    pthread_mutex_lock(&v->lock);
    if (status != RUTILE_OK) json_replace(&v->trace_error, json_text(error.message));
    if (status == RUTILE_OK && made.serial > v->shown.serial)
        parcel_replace(&v->shown, made);
    else
        parcel_replace(&made, (parcel){0});
    plate_release(p);
    viewer_announce(v);
}

/* A plate of an earlier view is not worth finishing anew, unless no other is coming. */
static bool is_due(const viewer *v) {
    if (!v->plate || (v->plate->made_for.trace != v->wished.trace && !v->is_render_thread_idle)) return false;
    return v->is_plate_new || v->developed_for != v->wished.finish;
}

void *encoder_thread_run(void *context) {
    viewer *v = context;
    pthread_mutex_lock(&v->lock);
    while (!v->is_quitting) {
        v->is_developing = is_due(v);
        if (v->is_developing)
            encoder_thread_encode(v);
        else
            pthread_cond_wait(&v->changed, &v->lock);
    }
    pthread_mutex_unlock(&v->lock);
    return NULL;
}
