/* Compares the kernel's Fresnel and crystal optics with CSV files of double-precision reference values. docs/methods.md
 * has their format. */
#ifndef VERIFY_OPTICS_H
#define VERIFY_OPTICS_H

#include "verify/checks.h"

rutile_status verify_optics(const char *folder, rutile_checks *checks, rutile_error *error);

#endif
