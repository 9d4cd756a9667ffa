/* Helpers that the validators of a staged scene share. */
#ifndef STAGE_VALIDATE_RULES_H
#define STAGE_VALIDATE_RULES_H

#include "base/error.h"
#include "kernel/math/vector.h"
#include "scene/limits.h"
#include "stage/stage.h"

/* Far above what a scene may hold, and low enough that the square of a distance is finite. */
#define MAX_STAGED_COORDINATE 1e16f

/* These two return from a function that has the scene in `s`, and `error`. */
#define REQUIRE(condition, what) \
    if (!(condition)) return FAIL(error, RUTILE_BAD_FILE, "the scene that came has unsound %s", what)

#define REQUIRE_EACH(array, is_valid)                    \
    for (size_t item = 0; item < s->array.count; item++) \
        if (!is_valid(s, &s->array.items[item]))         \
    return FAIL(error, RUTILE_BAD_FILE, "the scene that came has an unsound item %zu in its " #array, item)

static inline bool is_none_or_below(uint index, size_t count) { return index == NONE || index < count; }
static inline bool range_fits(uint64_t first, uint64_t length, size_t count) { return first + length <= count; }

/* Both are false for a NaN. */
static inline bool is_between(float value, float low, float high) { return value >= low && value <= high; }
static inline bool is_within(vec4 v, float extent) {
    return k_abs(v.x) <= extent && k_abs(v.y) <= extent && k_abs(v.z) <= extent;
}

static inline bool job_has(const staged_scene *s, uint feature) { return s->job.features & feature; }

/* Only a spectral job reads `spectra`. */
static inline bool is_spectrum(const staged_scene *s, uint64_t row) {
    return !job_has(s, FEATURE_SPECTRAL) || row < s->spectra.count / SPECTRUM_SIZE;
}

rutile_status check_staged_materials(const staged_scene *s, rutile_error *error);
rutile_status check_staged_geometry(const staged_scene *s, rutile_error *error);
rutile_status check_staged_lights(const staged_scene *s, rutile_error *error);

#endif
