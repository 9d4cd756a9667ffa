/* One render from start to end: stages the scene, meters it, loads the devices, traces the film and saves the
 * checkpoint. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "render/meter.h"
#include "render/picture.h"
#include "render/surface_map.h"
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
    part_labels held_labels; /* empty until its surfaces are mapped */
};

/* rutile_session_render without the finishing. If `denoise` is on, the film's header asks for denoising. */
rutile_status render_scene(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                           rutile_picture **picture, rutile_error *error);

/* Takes the meter reading that a render of the scene would take, without rendering. */
rutile_status render_take_reading(const rutile_scene *scene, const rutile_render_desc *desc,
                                  rutile_meter_reading *reading, rutile_error *error);

/* Implements rutile_session_map_surfaces. Destroy the map also after a failure. */
rutile_status render_map_surfaces(rutile_session *session, const rutile_render_desc *desc, rutile_surface_map **map,
                                  rutile_error *error);

/* Frees what the session holds, except its remote executor. */
void session_close(rutile_session *session);

/* True if the film's camera rays are traced again afterwards, for masks, averaged normals or Cryptomatte. */
bool render_has_further_passes(const rutile_render_desc *desc);

/* A picture that is ready to be traced. It needs its scene only for the arrays that `staged` borrows. */
typedef struct staged_render {
    rutile_render_desc desc; /* with its preset applied. `device` is its only valid string */
    staged_scene staged;
    rutile_window window;    /* to trace: the picture and its adaptive margin */
    rutile_picture *picture; /* its film has only `is_transparent`. Warnings may be added to it */
    double seconds;          /* that staging took */
} staged_render;

/* The first step of render_scene. It does not use the session's devices, so they may be tracing meanwhile. The render
 * must have no further passes and no checkpoint, and the session must not hold the scene. Free the result also after a
 * failure. One of the next two functions makes the picture. */
rutile_status render_stage(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                           staged_render *render, rutile_error *error);

/* The rest of render_scene. */
rutile_status render_trace_staged(rutile_session *session, staged_render *render, rutile_picture **picture,
                                  rutile_error *error);

/* Takes the finished film, denoised layers, devices, workers and statistics out of `traced`, and returns the picture.
 */
rutile_picture *render_adopt_film(rutile_session *session, staged_render *render, rutile_picture *traced);

void staged_render_free(staged_render *render);

typedef struct gauge_job {
    const gauge_setup *setup;
    convergence_test_function *test_convergence;
    void *context;
} gauge_job;

/* Like render_scene, for a gauge, whose film holds counts of rays in place of radiance. */
rutile_status render_gauge(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                           const gauge_job *gauge, rutile_picture **picture, rutile_error *error);

#endif
