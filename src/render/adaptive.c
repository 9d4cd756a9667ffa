/* The schedule of rounds and the per-pixel convergence test of adaptive sampling. */
#include "render/adaptive.h"

#include "base/error.h"
#include "base/parallel.h"
#include "kernel/math/vector.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

rutile_status adaptive_create(const rutile_render_desc *desc, size_t pixels, adaptive_state *state,
                              rutile_error *error) {
    *state = (adaptive_state){.threshold = desc->noise,
                              .min_samples = desc->min_samples,
                              .max_samples = desc->samples,
                              .paths_to_go = (double)pixels * desc->samples};
    if (adaptive_margin(desc) == 0) return RUTILE_OK;
    state->means = array_zeroed(pixels, sizeof *state->means);
    state->noisy = array_zeroed(pixels, 1);
    state->running = malloc(pixels);
    if (!state->means || !state->noisy || !state->running) return FAIL_MEMORY(error);
    memset(state->running, 1, pixels);
    return RUTILE_OK;
}

void adaptive_free(adaptive_state *state) {
    free(state->means);
    free(state->noisy);
    free(state->running);
    *state = (adaptive_state){0};
}

uint32_t adaptive_round_end(const rutile_render_desc *desc, uint32_t samples) {
    uint32_t half = desc->min_samples / 2;
    if (desc->noise == 0 || desc->min_samples >= desc->samples) return desc->samples;
    if (samples < desc->min_samples) return samples < half ? half : desc->min_samples;
    /* In thousandths, so that a growth such as 1.1, which no float holds, does not round a whole product up. */
    uint64_t thousandths = (uint64_t)lrintf(1000 * desc->growth);
    return (uint32_t)MIN(MAX((samples * thousandths + 999) / 1000, samples + 1), desc->samples);
}

uint32_t adaptive_margin(const rutile_render_desc *desc) {
    uint32_t rounds = 0;
    for (uint32_t end = adaptive_round_end(desc, 0); end < desc->samples; end = adaptive_round_end(desc, end))
        rounds += end >= desc->min_samples;
    return rounds;
}

typedef struct convergence_pass {
    adaptive_state *state;
    const film *film;
    uint32_t samples;
    atomic_size_t paths_to_go;
} convergence_pass;

/* Weight of the alpha error against the colour error, for a picture shown over white. */
#define ALPHA_WEIGHT 3

/* A pixel's error, normalised as in Cycles' adaptive sampling, from how far its mean has moved since the last test. */
static float error_of(vec4 before, vec4 now, uint32_t samples_before, uint32_t samples) {
    vec4 change = abs4(now - before) * k_sqrt((float)samples_before / (float)(samples - samples_before));
    return (change.x + change.y + change.z) / (1e-4f + k_sqrt(k_abs(now.x + now.y + now.z))) + ALPHA_WEIGHT * change.w;
}

/* The colour against the scene's light level, and the alpha. A bright caustic counts by its root, as a colour does. */
static vec4 tested_value(const film *f, size_t index) {
    pixel_layers layers = film_layers(f, index);
    float page = average(layers.page), alpha = page > 1 ? 2 - 2 * k_sqrt(page) : 1 - page;
    return with_w(layers.rgba.xyz / f->light_level, film_tints_page(f) ? alpha : layers.rgba.w);
}

static void measure_row(void *context, size_t y) {
    convergence_pass *pass = context;
    adaptive_state *state = pass->state;
    size_t width = pass->film->pixels.window.width;
    double to_go = 0;
    for (size_t i = y * width; i < (y + 1) * width; i++) {
        if (!state->running[i]) continue;
        vec4 now = tested_value(pass->film, i);
        float excess = error_of(state->means[i], now, state->last_test_samples, pass->samples) / state->threshold;
        state->noisy[i] = excess > 1;
        state->means[i] = now;
        /* For the forecast: the noisiest pixel of a 3x3 block decides, and has about twice the typical error. */
        to_go += k_clamp((float)pass->samples * square(2 * excess), (float)pass->samples, (float)state->max_samples) -
                 (float)pass->samples;
    }
    pass->paths_to_go += (size_t)to_go;
}

static void stop_row(void *context, size_t y) {
    convergence_pass *pass = context;
    size_t width = pass->film->pixels.window.width, height = pass->film->pixels.window.height;
    const uint8_t *own = pass->state->noisy + y * width, *above = y > 0 ? own - width : own,
                  *below = y + 1 < height ? own + width : own;
    for (size_t x = 0; x < width; x++) {
        bool is_needed = false;
        for (size_t near = x > 0 ? x - 1 : x; near <= MIN(x + 1, width - 1); near++)
            is_needed |= above[near] | own[near] | below[near];
        pass->state->running[y * width + x] &= is_needed;
    }
}

void adaptive_test_convergence(adaptive_state *state, const film *f, uint32_t samples, uint32_t threads) {
    convergence_pass pass = {.state = state, .film = f, .samples = samples};
    parallel_for(threads, f->pixels.window.height, measure_row, &pass);
    state->last_test_samples = samples;
    if (samples < state->min_samples) {
        state->paths_to_go = (double)film_pixel_count(f) * (state->max_samples - samples);
        return;
    }
    parallel_for(threads, f->pixels.window.height, stop_row, &pass);
    state->paths_to_go = (double)pass.paths_to_go;
}
