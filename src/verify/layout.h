/* Checks that the device and the host agree on the offset of every field of the kernel's structs. */
#ifndef VERIFY_LAYOUT_H
#define VERIFY_LAYOUT_H

#include "verify/run.h"

/* Loads the scene onto the device, with its job_data replaced by a test pattern. */
rutile_status check_layout(device *d, const staged_scene *staged, verify_report *report, rutile_ulp_result *result,
                           rutile_error *error);

#endif
