/* Measures each selftest case's error in ULPs, and checks it against the budget. */
#include "verify/ulps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RESULT_NUMBERS = 12 };

static int64_t float_to_ordered_integer(float x) {
    int64_t size = float_bits(x) & 0x7fffffffu;
    return signbit(x) ? -size : size;
}

static uint32_t ulps_between(float a, float b, bool zeros_differ) {
    if (isnan(a) || isnan(b)) return isnan(a) && isnan(b) ? 0 : UINT32_MAX;
    return MAX((uint32_t)llabs(float_to_ordered_integer(a) - float_to_ordered_integer(b)),
               zeros_differ && float_bits(a) != float_bits(b));
}

static float number_in(const selftest_case *c, int index) {
    return (index < 4 ? c->results.a : (index < 8 ? c->results.b : c->results.c))[index % 4];
}

typedef struct case_error {
    uint32_t ulps; /* the largest among non-exempt results; UINT32_MAX if a branch differed */
    uint16_t number, place;
} case_error;

static case_error compare_case(const selftest_case *got, const selftest_case *expected, bool is_exact,
                               rutile_ulp_result *result) {
    uvec4 changes = got->results.choices ^ expected->results.choices;
    if (changes.x | changes.y | changes.z | changes.w) return (case_error){.ulps = UINT32_MAX};
    case_error worst = {0};
    for (int i = 0; i < RESULT_NUMBERS; i++) {
        float a = number_in(got, i), b = number_in(expected, i);
        uint32_t ulps = ulps_between(a, b, is_exact);
        bool is_exempt = ulps > 0 && result->floor > 0 && fabsf(a - b) <= result->floor;
        result->comparisons += a != 0 || b != 0; /* unused results are 0 on both sides */
        result->exempted += is_exempt;
        result->max_raw_ulp = MAX(result->max_raw_ulp, ulps);
        if (!is_exempt && ulps > worst.ulps) worst = (case_error){.ulps = ulps, .place = (uint16_t)i};
    }
    return worst;
}

static int worst_first(const void *a, const void *b) {
    const case_error *first = a, *second = b;
    return first->ulps != second->ulps ? (first->ulps < second->ulps) - (first->ulps > second->ulps)
                                       : first->number - second->number;
}

void compare_cases(const selftest_case *cases, const selftest_case *expected, bool is_exact, verify_report *report,
                   rutile_ulp_result *result) {
    case_error errors[SELFTEST_CASES];
    for (size_t i = 0; i < SELFTEST_CASES; i++) {
        errors[i] = compare_case(&cases[i], &expected[i], is_exact, result);
        errors[i].number = (uint16_t)i;
        result->strays += errors[i].ulps > result->budget;
    }
    qsort(errors, SELFTEST_CASES, sizeof *errors, worst_first);
    case_error worst = errors[MIN(result->strays, result->allowed_strays)];
    result->cases = SELFTEST_CASES;
    result->max_genuine_ulp = worst.ulps;
    result->passed = result->strays <= result->allowed_strays && result->comparisons > 0;
    if (result->passed) return;
    size_t branched = 0;
    while (branched < SELFTEST_CASES && errors[branched].ulps == UINT32_MAX) branched++;
    result->culprit = report_format(report, "%zu on another branch; result %u of case %u is %.9g, and on the CPU %.9g",
                                    branched, worst.place, worst.number, number_in(&cases[worst.number], worst.place),
                                    number_in(&expected[worst.number], worst.place));
}
