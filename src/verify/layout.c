/* Has the device echo every struct field from a test pattern, and compares that with the CPU's echo. */
#include "verify/layout.h"

#include "base/error.h"
#include "kernel/pipeline/selftest/layout.h"
#include "verify/selftests.h"

#include <string.h>

#define NAME_FIELD(type, field) #field,
#define NAME_ARRAY(type, name) FIELDS_OF_##type(NAME_FIELD, name)
static const char *const field_names[] = {SCENE_ARRAYS(NAME_ARRAY) FIELDS_OF_job_data(NAME_FIELD, job)
                                              FIELDS_OF_launch_data(NAME_FIELD, launch)};

#define FITS_PATTERN(type, name) \
    _Static_assert(2 * sizeof(type) <= PATTERN_WORDS * sizeof(uvec4), "two of " #name " must fit the pattern");
SCENE_ARRAYS(FITS_PATTERN)

enum { FIELDS = COUNT_OF(field_names), CASES = (PATTERN_WORDS + FIELDS) / SELFTEST_WORDS + 1 };

/* Fills memory with distinct words. Each is a normal float, which no device will flush or canonicalise. */
static void fill_pattern(void *bytes, size_t size) {
    for (uint32_t at = 0; at < size; at += sizeof at)
        memcpy((char *)bytes + at, &(uint32_t){0x40000000u + at}, sizeof at);
}

rutile_status check_layout(device *d, const staged_scene *staged, verify_report *report, rutile_ulp_result *result,
                           rutile_error *error) {
    staged_scene own = *staged;
    fill_pattern(&own.job, sizeof own.job);
    own.job.features = staged->job.features;
    uvec4 echoed[CASES * SELFTEST_WORDS] = {0}, expected[CASES * SELFTEST_WORDS];
    fill_pattern(echoed, PATTERN_WORDS * sizeof *echoed);
    memcpy(expected, echoed, sizeof echoed);
    TRY(d->kind->load(d, &(device_job){.staged = &own}, error));
    TRY(d->kind->run_selftest(d, SELFTEST_LAYOUT, echoed, CASES, error));
    scene_view view = stage_view(&own);
    selftest_run_on_cpu(&view, SELFTEST_LAYOUT, expected, CASES);

    for (size_t i = 0; i < FIELDS; i++) {
        /* The device sets the BVH roots; the intersection tests check them. */
        if (strstr(field_names[i], "_root")) continue;
        result->cases = ++result->comparisons;
        uvec4 changes = echoed[PATTERN_WORDS + i] ^ expected[PATTERN_WORDS + i];
        if ((changes.x | changes.y | changes.z | changes.w) && result->strays++ == 0)
            result->culprit = report_format(report, "the first is %s", field_names[i]);
    }
    result->passed = result->strays == 0;
    return RUTILE_OK;
}
