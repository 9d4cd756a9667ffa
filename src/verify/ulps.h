/* Compares two sets of selftest results, in units in the last place (ULPs). */
#ifndef VERIFY_ULPS_H
#define VERIFY_ULPS_H

#include "verify/selftests.h"

/* Compares SELFTEST_CASES cases against `result`'s budget, floor and allowed strays, and fills in its other fields. */
void compare_cases(const selftest_case *cases, const selftest_case *expected, bool is_exact, verify_report *report,
                   rutile_ulp_result *result);

#endif
