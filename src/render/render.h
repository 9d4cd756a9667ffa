/* A render from start to end: stage the scene, feed the devices, and keep the film. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "render/tracing.h"
#include "scene/raster.h"

struct rutile_picture {
    film film;
    film_label label;
    float *denoised;      /* as film_read gives it, or NULL */
    raster_list overlays; /* of the label's window */
    rutile_stats stats;   /* points at the fields below */
    char device[MOST_DEVICES * DEVICE_ID_SIZE], film_hash[FILM_HASH_SIZE];
    ARRAY(rutile_worker) workers; /* their strings are from malloc */
    warning_list warnings;
    rutile_shot shot; /* this and the next two are 0 in a stored film's */
    camera_data camera;
    dvec3 centre;
};

struct rutile_session {
    bool will_go_on;     /* so its devices are told what they may keep */
    device_opener *open; /* NULL: device_open */
    crew crew;
    partner *partner; /* or NULL. It must outlast the session */
    held_stage held;
};

/* As rutile_session_render, up to the film. A stored film is marked for denoising if `denoise` is on. */
rutile_status render_scene(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                           rutile_picture **picture, rutile_error *error);

typedef struct gauge_job {
    const rutile_gauge_desc *rows;
    judge_function *judge;
    void *context;
} gauge_job;

/* The same for a gauge, whose film holds tallies. */
rutile_status render_gauge(const rutile_scene *scene, const rutile_render_desc *desc, const gauge_job *gauge,
                           rutile_picture **picture, rutile_error *error);

/* Fills those statistics that follow from the film, the label, the device and the warnings. */
void picture_describe(rutile_picture *picture);

/* Of a picture that is being traced. NULL without memory. */
rutile_picture *picture_copy(const rutile_picture *picture);

void picture_warn(rutile_picture *picture, const char *text);
void picture_destroy(rutile_picture *picture);

#endif
