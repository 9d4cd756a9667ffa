/* The orthographic cameras of a gauge, one per view: see kernel/integrator/gauge.h. */
#include "kernel/integrator/gauge.h"
#include "stage/steps.h"

#include <math.h>

/* The number of cells along the stone's longest side. On a one-carat stone a cell is 0.3 mm wide, about what the eye
 * resolves at reading distance. */
#define CELLS_ON_STONE 20

rutile_status stage_gauge_camera(staging *s) {
    staged_scene *staged = s->staged;
    dvec3 size = s->subject.high - s->subject.low, middle = dbox_centre(&s->subject) - s->centre;
    double cell = MAX(MAX(size.x, size.y), size.z) / CELLS_ON_STONE;
    if (!(cell > 0)) return FAIL(s->error, RUTILE_BAD_ARGUMENT, "there is no stone to measure");
    uint cells = (uint)ceil(dvec3_length(size) / cell);
    if (!ARRAY_RESERVE(staged->gauge_views, 4 * (size_t)s->gauge->view_count)) return FAIL_MEMORY(s->error);
    for (const rutile_gauge_view *view = s->gauge->views; view < s->gauge->views + s->gauge->view_count; view++) {
        affine eye = affine_from_degrees((dvec3){view->tilt, view->azimuth, 0});
        const dvec3 axes[] = {middle + (2 * eye.y - eye.x + eye.z) * (0.5 * cells * cell), eye.x * cell, -eye.z * cell,
                              -eye.y};
        for (size_t i = 0; i < COUNT_OF(axes); i++)
            staged->gauge_views.items[staged->gauge_views.count++] = to_vec4(axes[i]);
    }
    staged->job.camera = (camera_data){.media = NONE, .depth = FAR, .projection = ORTHOGRAPHIC};
    staged->job.features |= FEATURE_GAUGE;
    staged->job.film_channels = GAUGE_CHANNELS;
    staged->job.gauge_cells = cells;
    staged->job.head_cosine = s->gauge->head_shadow > 0 ? circle_point(s->gauge->head_shadow / 360).x : 2;
    staged->job.frame_width = 2 * cells * cells;
    staged->frame_height = s->gauge->view_count;
    return RUTILE_OK;
}
