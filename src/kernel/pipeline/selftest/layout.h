/* The struct layout selftest: copies every field of every struct shared with a device into a word of its own.
 * cmake/fields.cmake lists the fields. */
#ifndef KERNEL_PIPELINE_SELFTEST_LAYOUT_H
#define KERNEL_PIPELINE_SELFTEST_LAYOUT_H

#include "kernel/pipeline/launch.h"
#include "struct_fields.h"

/* The host fills this many words of `slots` with a pattern, which is read as each array type in turn. The second
 * element is copied, since it also tests the stride. */
#define PATTERN_WORDS 128u
#ifdef KERNEL_GLSL
#define PATTERN_AS(type, name) name##_array(slots_reference).at[1]
#else
#define PATTERN_AS(type, name) ((IN_DEVICE_MEMORY const type *)SCENE(slots))[1]
#endif

#define BITS_OF_uint(x) u4(x, 0u, 0u, 0u)
#define BITS_OF_uvec2(x) u4((x)[0], (x)[1], 0u, 0u)
#define BITS_OF_uvec4(x) (x)
#define BITS_OF_float(x) BITS_OF_uint(float_bits(x))
#define BITS_OF_vec2(x) u4(float_bits((x)[0]), float_bits((x)[1]), 0u, 0u)
#define BITS_OF_vec4(x) float_bits4(x)

#define ECHO_FIELD(type, field) SCENE(slots)[word++] = BITS_OF_##type(field);
#define ECHO_ARRAY(type, name) FIELDS_OF_##type(ECHO_FIELD, PATTERN_AS(type, name))

KERNEL void echo_fields(SCENE_PARAM launch_data launch) {
    uint word = PATTERN_WORDS;
    SCENE_ARRAYS(ECHO_ARRAY)
    FIELDS_OF_job_data(ECHO_FIELD, JOB) FIELDS_OF_launch_data(ECHO_FIELD, launch)
}

#endif
