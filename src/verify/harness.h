/* Checks a device against the CPU. */
#ifndef VERIFY_HARNESS_H
#define VERIFY_HARNESS_H

#include "verify/run.h"

/* Both fill zeroed findings, which must be freed also after a failure. */
rutile_status verify_device(const rutile_verify_desc *desc, findings *found, rutile_error *error);
rutile_status verify_subject(const subject *s, const rutile_verify_desc *desc, findings *found, rutile_error *error);
void findings_free(findings *found);

#endif
