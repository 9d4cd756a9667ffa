/* How a stone handles light, measured by the kernel that makes pictures. docs/cuts.md defines each figure. */
#ifndef INCLUDE_RUTILE_GAUGE_H
#define INCLUDE_RUTILE_GAUGE_H

#include "render.h"

RUTILE_BEGIN_C

#define RUTILE_MAX_GAUGE_VIEWS 8192u

/* In degrees. The eye leans by `tilt` from +Y, at azimuth 0 towards +Z and at 90 towards +X. The light goes with it. */
typedef struct rutile_gauge_view {
    float tilt, azimuth;
} rutile_gauge_view;

typedef struct rutile_gauge_desc {
    size_t struct_size;
    uint32_t view_count;
    const rutile_gauge_view *views;
    float head_shadow; /* its angular radius, in degrees: 10 */
    float error;       /* samples are added until every standard error is below this: 0.005 */
    uint32_t seed;
    uint32_t bounces;   /* in the stone: 256 */
    const char *device; /* this and the rest are as in rutile_render_desc */
    uint32_t threads;
    rutile_progress_function *progress;
    void *user;
} rutile_gauge_desc;
RUTILE_DECLARE_DEFAULTS(gauge)

typedef enum rutile_metric {
    RUTILE_METRIC_BRILLIANCE = 0,
    RUTILE_METRIC_WINDOWING = 1,
    RUTILE_METRIC_EXTINCTION = 2,
    RUTILE_METRIC_FIRE = 3,
    RUTILE_METRIC_SCINTILLATION = 4,
    RUTILE_METRIC_RETURNED = 5,
    RUTILE_METRIC_LEAKED = 6,
    RUTILE_METRIC_ABSORBED = 7,
} rutile_metric;

/* "brilliance" and so on. NULL past the last. */
RUTILE_API const char *rutile_metric_name(uint32_t metric);

typedef struct rutile_figure {
    double value, standard_error;
} rutile_figure;

typedef struct rutile_gauging rutile_gauging;

/* Measures all that the scene places, which should be one stone. Its camera, lights and sky play no part. */
RUTILE_API rutile_status rutile_gauge(const rutile_scene *scene, const rutile_gauge_desc *desc,
                                      rutile_gauging **gauging, rutile_error *error);
RUTILE_API void rutile_gauging_destroy(rutile_gauging *gauging);

/* NaN for a view or a metric that there is not. */
RUTILE_API rutile_figure rutile_gauging_figure(const rutile_gauging *gauging, uint32_t view, rutile_metric metric);

/* Of the tracing behind it. */
RUTILE_API const rutile_stats *rutile_gauging_stats(const rutile_gauging *gauging);

RUTILE_END_C

#endif
