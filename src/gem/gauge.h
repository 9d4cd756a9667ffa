/* Measures a stone: traces its views until every metric reaches the target error. */
#ifndef GEM_GAUGE_H
#define GEM_GAUGE_H

#include "gem/figures.h"

#define SCINTILLATION_TILT 1.0f /* degrees */

struct rutile_gauging {
    uint32_t view_count;
    view_metrics *figures;
    rutile_picture *picture; /* its film holds the gauge's counters */
};

/* As rutile_gauge_use_hand_views. */
void gauge_use_hand_views(rutile_gauge_desc *desc, rutile_gauge_view views[RUTILE_HAND_VIEWS]);
rutile_status gauge_check_without_views(const rutile_gauge_desc *desc, rutile_error *error);

/* The render that traces a gauge, but for its samples. */
rutile_render_desc gauge_render_desc(const rutile_gauge_desc *desc);

/* Fills a zeroed gauging, which must be freed also after a failure. */
rutile_status gauge_scene(rutile_session *session, const rutile_scene *scene, const rutile_gauge_desc *desc,
                          rutile_gauging *gauging, rutile_error *error);
void gauging_free(rutile_gauging *gauging);

#endif
