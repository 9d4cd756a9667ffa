/* Assertions, random numbers and test registration. */
#include "support/check.h"

#include "support/scratch.h"

#include <math.h>
#include <string.h>

rutile_error test_error;

void check_status(rutile_status status, rutile_status expected, const char *words, const char *file, int line) {
    if (status == expected && (status == RUTILE_OK || strstr(test_error.message, words))) return;
    print_error("status %d \"%s\", expected %d \"%s\"\n", status, status ? test_error.message : "", expected, words);
    _fail(file, line);
}

void check_near(double value, double expected, double tolerance, const char *what, const char *file, int line) {
    if (fabs(value - expected) <= tolerance) return;
    print_error("%s is %.9g, not %.9g within %.3g\n", what, value, expected, tolerance);
    _fail(file, line);
}

/* SplitMix64 (Steele, Lea and Flood 2014). */
uint32_t random_bits(random_stream *stream) {
    uint64_t bits = stream->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

float random_between(random_stream *stream, float low, float high) {
    return low + (high - low) * ((float)(random_bits(stream) >> 8) * 0x1p-24f);
}

static struct CMUnitTest tests[256];
static size_t test_count;

void test_register(const char *name, CMUnitTestFunction test) {
    assert_true(test_count < sizeof tests / sizeof *tests);
    tests[test_count++] = (struct CMUnitTest){.name = name, .test_func = test, .teardown_func = scratch_teardown};
}

int tests_run(const char *pattern) {
    cmocka_set_test_filter(pattern);
    return _cmocka_run_group_tests("tests", tests, test_count, NULL, NULL);
}
