/* One render from start to end: stages the scene, meters it, loads the devices, traces the film and saves the
 * checkpoint. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "render/meter.h"
#include "render/picture.h"
#include "render/retrace.h"
#include "render/tracing.h"

struct rutile_session {
    bool is_persistent;  /* more renders follow, so devices stay open and cache what is unchanged */
    device_opener *open; /* NULL: device_open */
    device_group device_group;
    remote_executor *remote_executor; /* or NULL. It must outlast the session */
    stage_cache held;
    rutile_switch held_emission_lights_scene; /* measure_emission's cached result; auto until measured */
    light_meter meter;
    retracer retracer;
};

/* rutile_session_render without the finishing. If `denoise` is on, the film's header asks for denoising. */
rutile_status render_scene(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                           rutile_picture **picture, rutile_error *error);

/* Takes the meter reading that a render of the scene would take, without rendering. */
rutile_status render_take_reading(const rutile_scene *scene, const rutile_render_desc *desc,
                                  rutile_meter_reading *reading, rutile_error *error);

/* Frees what the session holds, except its remote executor. */
void session_close(rutile_session *session);

typedef struct gauge_job {
    const rutile_gauge_desc *rows;
    convergence_test_function *test_convergence;
    void *context;
} gauge_job;

/* Like render_scene, for a gauge, whose film holds counts of rays in place of radiance. */
rutile_status render_gauge(const rutile_scene *scene, const rutile_render_desc *desc, const gauge_job *gauge,
                           rutile_picture **picture, rutile_error *error);

#endif
