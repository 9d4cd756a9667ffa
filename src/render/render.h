/* A render from start to end: stage the scene, feed the devices, and keep the film. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "render/meter.h"
#include "render/picture.h"
#include "render/tracing.h"

struct rutile_session {
    bool is_persistent;  /* so its devices are told what they may keep */
    device_opener *open; /* NULL: device_open */
    device_group device_group;
    remote_executor *remote_executor; /* or NULL. It must outlast the session */
    stage_cache held;
    rutile_switch
        held_emission_lights_scene; /* whether what glows lights the held scene; auto until that is measured */
    light_meter meter;
};

/* As rutile_session_render, up to the film. A stored film is marked for denoising if `denoise` is on. */
rutile_status render_scene(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                           rutile_picture **picture, rutile_error *error);

/* The reading that a render of the scene would take. */
rutile_status render_take_reading(const rutile_scene *scene, const rutile_render_desc *desc,
                                  rutile_meter_reading *reading, rutile_error *error);

/* Frees what the session holds, but for its remote executor. */
void session_close(rutile_session *session);

typedef struct gauge_job {
    const rutile_gauge_desc *rows;
    convergence_test_function *test_convergence;
    void *context;
} gauge_job;

/* The same for a gauge, whose film holds tallies. */
rutile_status render_gauge(const rutile_scene *scene, const rutile_render_desc *desc, const gauge_job *gauge,
                           rutile_picture **picture, rutile_error *error);

#endif
