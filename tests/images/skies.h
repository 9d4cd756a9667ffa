/* Decodes a sky from bytes, through a file in the scratch folder. */
#ifndef TESTS_IMAGES_SKIES_H
#define TESTS_IMAGES_SKIES_H

#include "base/file.h"
#include "formats/formats.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <unistd.h>

static inline rutile_status try_sky(const char *name, byte_span data) {
    float_image sky;
    const char *path = scratch_write(name, data.bytes, data.size);
    rutile_status status = formats_read_sky(path, &sky, &test_error);
    assert_true((status == RUTILE_OK) == (sky.rgb != NULL));
    free(sky.rgb);
    unlink(path); /* writing over a file makes some file systems wait for the disk */
    return status;
}

/* The caller frees the pixels. */
static inline float *read_sky(const char *path, uint32_t width, uint32_t height) {
    float_image sky;
    assert_ok(formats_read_sky(path, &sky, &test_error));
    assert_int_equal(sky.width, width);
    assert_int_equal(sky.height, height);
    return sky.rgb;
}

#endif
