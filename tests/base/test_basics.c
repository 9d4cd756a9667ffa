#include "base/error.h"
#include "base/parallel.h"
#include "base/warnings.h"
#include "support/check.h"

#include <stdatomic.h>
#include <stdlib.h>

TEST(arrays_keep_their_items_as_they_grow) {
    ARRAY(int) numbers = {0};
    for (int i = 0; i < 10000; i++) assert_true(ARRAY_PUSH(numbers, 3 * i));
    assert_false(ARRAY_RESERVE(numbers, SIZE_MAX - 1));
    for (int i = 0; i < 10000; i++) assert_int_equal(numbers.items[i], 3 * i);
    free(numbers.items);
}

static void count_visit(void *visits, size_t index) { ((atomic_int *)visits)[index]++; }

TEST(a_parallel_loop_visits_each_index_once) {
    static atomic_int visits[1000];
    for (uint32_t threads = 1; threads <= 5; threads++) parallel_for(threads, COUNT_OF(visits), count_visit, visits);
    for (size_t i = 0; i < COUNT_OF(visits); i++) assert_int_equal(visits[i], 5);
}

TEST(warnings_drop_repeats_and_have_an_end) {
    warning_list warnings = {0};
    for (int i = 0; i < 1000; i++) warnings_add(&warnings, "number %d", i / 2);
    assert_int_equal(warnings.count, MAX_WARNINGS);
    assert_string_equal(warnings.items[1], "number 1");
    assert_string_equal(warnings.items[MAX_WARNINGS - 1], "further warnings are left out");
    warnings_free(&warnings);
}

TEST(a_bad_value_in_a_file_is_the_files_fault) {
    rutile_status cause = FAIL(&test_error, RUTILE_BAD_ARGUMENT, "too %s", "big");
    assert_fails(error_in_file(&test_error, cause, "a.glb: nodes[%d]", 3), RUTILE_BAD_FILE, "a.glb: nodes[3]: too big");
}
