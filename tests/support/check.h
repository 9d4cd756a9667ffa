/* cmocka, and the assertions that every test shares. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <rutile/rutile.h>

/* Defines a test. A program's tests run in source order. */
#define TEST(name)                                                                                  \
    static void name(void **state);                                                                 \
    __attribute__((constructor)) static void name##_is_a_test(void) { test_register(#name, name); } \
    static void name(__attribute__((unused)) void **state)
void test_register(const char *name, CMUnitTestFunction test);
int tests_run(const char *pattern);

/* Pass this to the call inside assert_ok and assert_fails. */
extern rutile_error test_error;

#define assert_ok(call) check_status(call, RUTILE_OK, "", __FILE__, __LINE__)
#define assert_fails(call, status, words) check_status(call, status, words, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, #value, __FILE__, __LINE__)

void check_status(rutile_status status, rutile_status expected, const char *words, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *what, const char *file, int line);

/* A seeded stream of random numbers, independent of the kernel's. */
typedef struct random_stream {
    uint64_t state;
} random_stream;

uint32_t random_bits(random_stream *stream);
float random_between(random_stream *stream, float low, float high);

#endif
