#include "finish/picture_denoise.h"

#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/thread.h"
#include "finish/denoise.h"
#include "finish/oidn.h"
#include "kernel/math/vector.h"

#include <stdlib.h>
#include <xxhash.h>

rutile_status picture_denoise(rutile_picture *picture, uint32_t threads, rutile_error *error) {
    return picture_denoise_in_haste(picture, threads, (denoise_haste){0}, error);
}

rutile_status picture_denoise_in_haste(rutile_picture *picture, uint32_t threads, denoise_haste haste,
                                       rutile_error *error) {
    double start = seconds_now();
    rutile_status status =
        finish_denoise(&picture->film, thread_count(threads), picture->device, haste, &picture->denoised, error);
    if (status != RUTILE_OK) {
        denoised_layers_free(&picture->denoised);
        return status;
    }
    picture->stats.denoiser = OIDN_NAME;
    picture->stats.denoise_seconds = seconds_now() - start;
    return RUTILE_OK;
}

enum { TEST_SIDE = 16, TEST_SAMPLES = 16 };

static uint64_t fingerprint;

/* Noise on an object above a catcher, so that each of the denoiser's networks runs. */
static void fill_test_film(film *f) {
    for (uint64_t i = 0; i < film_pixel_count(f); i++) {
        uint64_t *sums = f->pixels.sums + i * f->pixels.channels;
        for (uint32_t channel = 0; channel < f->pixels.channels; channel++) {
            uint64_t noise = XXH3_64bits_withSeed(&i, sizeof i, channel);
            sums[channel] = channel < CHANNEL_DENOISE_FEATURES ? noise % 1000 : noise & 0x3fff00003fff;
        }
        sums[CHANNEL_MATTE] = (i / TEST_SIDE * TEST_SAMPLES / (TEST_SIDE - 1)) << 32;
        sums[CHANNEL_UNSHADOWED] += 1000;
        f->counts[i] = TEST_SAMPLES;
    }
}

static void take_fingerprint(void) {
    rutile_picture *picture = oidn_check(NULL) == RUTILE_OK ? calloc(1, sizeof *picture) : NULL;
    if (!picture) return;
    staged_scene staged = {
        .job = {.film_channels = CHANNEL_PROBE, .film_scale = 64, .frame_width = TEST_SIDE, .is_transparent = true},
        .frame_height = TEST_SIDE};
    if (film_create(&staged, (rutile_window){0, 0, TEST_SIDE, TEST_SIDE}, 1, &picture->film, NULL) == RUTILE_OK) {
        fill_test_film(&picture->film);
        size_t count = picture_denoise(picture, 1, NULL) == RUTILE_OK ? film_pixel_count(&picture->film) : 0;
        for (size_t i = 0; i < count; i++) {
            vec4 values[] = {picture->denoised.rgba[i], with_w(picture->denoised.shadow[i], 0)};
            fingerprint = XXH3_64bits_withSeed(values, sizeof values, fingerprint);
        }
    }
    picture_destroy(picture);
}

uint64_t denoiser_fingerprint(void) {
    static os_once once = ONCE_INITIALIZER;
    run_once(&once, take_fingerprint);
    return fingerprint;
}
