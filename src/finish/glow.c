#include "finish/glow.h"

#include "base/array.h"
#include "base/error.h"
#include "base/parallel.h"
#include "kernel/math/elementary.h"

#include <stdlib.h>

/* The share of a highlight that a bloom of 1 moves into its halo. A stronger bloom takes no more, and so adds light. */
#define BLOOM_SHARE 0.6f

/* The bloom is a sum of Gaussians. Their deviations are shares of the frame's shorter side. */
static const struct { float deviation, weight; } halos[] = {{0.006f, 0.4f}, {0.016f, 0.35f}, {0.045f, 0.25f}};

static bool add_halos(glow *g, const vec3 *highlights, float share) {
    size_t count = light_grid_count(&g->grid);
    if (!(g->bloom = array_zeroed(count, sizeof *g->bloom))) return false;
    for (size_t h = 0; h < COUNT_OF(halos); h++) {
        vec3 *halo = light_grid_blur(&g->grid, highlights, halos[h].deviation);
        if (!halo) return false;
        for (size_t i = 0; i < count; i++) g->bloom[i] += halo[i] * (share * halos[h].weight);
        free(halo);
    }
    return true;
}

typedef struct dimming {
    float *rgba;
    float white, share;
} dimming;

static void dim_highlights(void *context, size_t first, size_t count) {
    const dimming *d = context;
    for (float *rgba = d->rgba + 4 * first; count-- > 0; rgba += 4) {
        vec3 spread = d->share * highlight_of(rgba, d->white);
        for (int c = 0; c < 3; c++) rgba[c] -= spread[c];
    }
}

rutile_status glow_create(const film *f, float *rgba, float white, const rutile_finish_desc *desc, uint32_t threads,
                          glow *created, rutile_error *error) {
    enum { RANGE_PIXELS = 1 << 16 };
    *created = (glow){.grid = light_grid_of(f, threads)};
    dimming d = {rgba, white, BLOOM_SHARE * k_min(desc->bloom, 1)};
    vec3 *highlights = light_grid_gather(&created->grid, rgba, highlight_of, white);
    bool has_memory = highlights && (desc->bloom == 0 || add_halos(created, highlights, BLOOM_SHARE * desc->bloom));
    rutile_status status = has_memory ? RUTILE_OK : FAIL_MEMORY(error);
    if (has_memory && desc->glints > 0)
        status = glints_find(&created->grid, rgba, highlights, white, desc, &created->glints, error);
    if (created->bloom) parallel_ranges(threads, film_pixel_count(f), RANGE_PIXELS, dim_highlights, &d);
    free(highlights);
    return status;
}

void glow_free(glow *g) { free(g->bloom); }

void glow_draw(const glow *g, uint32_t x, uint32_t y, uint32_t count, vec3 *radiances) {
    for (uint32_t i = 0; i < count; i++)
        radiances[i] = g->bloom ? light_grid_sample(&g->grid, g->bloom, x + i, y) : splat3(0);
    glints_draw(&g->glints, x, y, count, radiances);
}

pixel_layers glow_screen(pixel_layers layers, vec3 radiance) {
    vec3 kept = v3(k_exp(-radiance.x), k_exp(-radiance.y), k_exp(-radiance.z));
    layers.rgba.xyz = 1 - kept + layers.rgba.xyz * kept;
    layers.page *= kept;
    return layers;
}
