/* Checks a device against the CPU. */
#ifndef VERIFY_HARNESS_H
#define VERIFY_HARNESS_H

#include "verify/run.h"

/* Both fill zeroed findings, which must be freed also after a failure. */
rutile_status verify_device(const rutile_verify_desc *desc, verify_report *report, rutile_error *error);
rutile_status verify_tested_device(const tested_device *s, const rutile_verify_desc *desc, verify_report *report,
                                   rutile_error *error);
void report_free(verify_report *report);

#endif
