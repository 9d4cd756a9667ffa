/* The test harness of `rutile verify`: compares a device's results with the CPU's. */
#ifndef VERIFY_HARNESS_H
#define VERIFY_HARNESS_H

#include "verify/run.h"

/* Both fill a zeroed report, which the caller frees, also after a failure. */
rutile_status verify_device(const rutile_verify_desc *desc, verify_report *report, rutile_error *error);
rutile_status verify_tested_device(const tested_device *s, const rutile_verify_desc *desc, verify_report *report,
                                   rutile_error *error);
void report_free(verify_report *report);

#endif
