/* How far two sets of results are apart. */
#ifndef VERIFY_ULPS_H
#define VERIFY_ULPS_H

#include "verify/selftests.h"

/* Holds SELFTEST_CASES cases to the result's budget, floor and allowance, and fills in the rest of it. */
void compare_cases(const selftest_case *cases, const selftest_case *expected, bool is_exact, verify_report *report,
                   rutile_ulp_result *result);

#endif
