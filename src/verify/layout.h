/* Whether a device finds every field of every struct where the host put it. */
#ifndef VERIFY_LAYOUT_H
#define VERIFY_LAYOUT_H

#include "verify/run.h"

/* Loads the scene, with a job of its own making. */
rutile_status check_layout(device *d, const staged_scene *staged, verify_report *report, rutile_ulp_result *result,
                           rutile_error *error);

#endif
