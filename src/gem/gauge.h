/* Measures a stone: traces its views until every metric reaches the target error. */
#ifndef GEM_GAUGE_H
#define GEM_GAUGE_H

#include "gem/figures.h"

struct rutile_gauging {
    uint32_t view_count;
    view_metrics *figures;
    rutile_picture *picture; /* its film holds the gauge's counters */
};

/* Fills a zeroed gauging, which must be freed also after a failure. */
rutile_status gauge_scene(const rutile_scene *scene, const rutile_gauge_desc *desc, rutile_gauging *gauging,
                          rutile_error *error);
void gauging_free(rutile_gauging *gauging);

#endif
