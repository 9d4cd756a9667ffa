/* A sparkle is a place that is much brighter than its surroundings, which the broad reflection of a softbox is not. A
 * star grows from nothing with its sparkle's energy, so stars do not jump in an animation.
 *
 * A film does not say which pixels are stones. They are told from metal by their fire: the hue of a stone changes
 * between green and magenta from facet to facet, and that of a metal does not. */
#include "finish/glints.h"

#include "base/error.h"
#include "kernel/math/elementary.h"

#include <math.h>
#include <stdlib.h>

/* These lengths are shares of the frame's shorter side. */
#define SPARKLE_SIZE 0.003f
#define SURROUNDINGS_SIZE 0.016f
#define LEAST_DISTANCE 0.035f /* between two stars */
#define MOST_LENGTH 0.2f
#define WIDTH_PER_LENGTH 0.03f

#define SURROUNDINGS_WEIGHT 2.0f /* a sparkle counts by how far it is above this many times its surroundings */
#define WEIGHT_WITHOUT_FIRE 0.03f
#define LEAST_FIRE 0.012f
#define FULL_FIRE 0.045f
#define HALF_LENGTH_ENERGY 0.6f /* gives a star half of MOST_LENGTH; in units of white */
#define STAR_BRIGHTNESS 7.0f
#define STAR_WHITENESS 0.4f

/* A grid's light, blurred to the size of a sparkle and to that of its surroundings. */
typedef struct two_scales {
    vec3 *fine, *coarse;
} two_scales;

static bool two_scales_create(const light_grid *grid, const vec3 *cells, two_scales *scales) {
    float coarse = k_max(SURROUNDINGS_SIZE, 1 / grid->frame_cells); /* at least a cell, in a tiny picture */
    scales->fine = light_grid_blur(grid, cells, SPARKLE_SIZE);
    scales->coarse = light_grid_blur(grid, cells, coarse);
    return scales->fine && scales->coarse;
}

static void two_scales_free(two_scales *scales) {
    free(scales->fine);
    free(scales->coarse);
}

static float magenta_of(vec3 color) { return 0.5f * (color.x + color.z) - color.y; }

/* For each cell, how far the hues near it stray from their mean, in x; and their brightness, in y. From malloc; NULL
 * when memory runs out. */
static vec3 *measure_fire(const light_grid *grid, const float *rgba, float white) {
    vec3 *cells = light_grid_gather(grid, rgba, lowlight_of, white), *fire = NULL;
    two_scales colors = {0};
    if (cells && two_scales_create(grid, cells, &colors)) {
        for (size_t i = 0; i < light_grid_count(grid); i++) {
            vec3 fine = colors.fine[i], coarse = colors.coarse[i];
            float expected = magenta_of(coarse) * average(fine) / (average(coarse) + 1e-5f);
            cells[i] = v3(k_abs(magenta_of(fine) - expected), largest(fine), 0);
        }
        fire = light_grid_blur(grid, cells, SURROUNDINGS_SIZE);
    }
    two_scales_free(&colors);
    free(cells);
    return fire;
}

typedef struct sparkle {
    float energy;
    uint32_t x, y; /* its cell */
} sparkle;

typedef struct search {
    const light_grid *grid;
    two_scales highlights;
    vec3 *fire;
    sparkle best[MAX_STARS + 1]; /* by falling energy */
} search;

/* 0 outside the grid. */
static float energy_at(const search *s, int64_t x, int64_t y) {
    if (x < 0 || y < 0 || x >= s->grid->width || y >= s->grid->height) return 0;
    size_t index = (size_t)y * s->grid->width + (size_t)x;
    float energy = largest(s->highlights.fine[index]) - SURROUNDINGS_WEIGHT * largest(s->highlights.coarse[index]);
    if (energy <= 0) return 0;
    float fire = s->fire[index].x / (s->fire[index].y + 0.05f);
    return energy * lerp(WEIGHT_WITHOUT_FIRE, 1, smooth_step(LEAST_FIRE, FULL_FIRE, fire));
}

/* Of equal cells, the first counts. */
static bool is_local_peak(const search *s, sparkle at) {
    int64_t radius = (int64_t)(LEAST_DISTANCE * s->grid->frame_cells) + 1;
    for (int64_t dy = -radius; dy <= radius; dy++) {
        for (int64_t dx = -radius; dx <= radius; dx++) {
            float other = dx * dx + dy * dy <= radius * radius ? energy_at(s, at.x + dx, at.y + dy) : 0;
            if (other > at.energy || (other == at.energy && (dy < 0 || (dy == 0 && dx < 0)))) return false;
        }
    }
    return true;
}

static void find_sparkles(search *s) {
    for (uint32_t y = 0; y < s->grid->height; y++) {
        for (uint32_t x = 0; x < s->grid->width; x++) {
            sparkle found = {energy_at(s, x, y), x, y};
            if (found.energy <= s->best[MAX_STARS].energy || !is_local_peak(s, found)) continue;
            size_t rank = MAX_STARS;
            for (; rank > 0 && s->best[rank - 1].energy < found.energy; rank--) s->best[rank] = s->best[rank - 1];
            s->best[rank] = found;
        }
    }
}

/* Where a parabola through three values has its top, from -0.5 to 0.5. */
static float peak_offset(float before, float peak, float after) {
    float bend = 2 * peak - before - after;
    return bend > 0 ? 0.5f * (after - before) / bend : 0;
}

/* `energy` is in units of white. */
static star star_of(const search *s, sparkle at, float energy, float white) {
    const light_grid *grid = s->grid;
    int64_t x = at.x, y = at.y;
    vec2 cell = v2((float)(grid->left + at.x) + peak_offset(energy_at(s, x - 1, y), at.energy, energy_at(s, x + 1, y)),
                   (float)(grid->top + at.y) + peak_offset(energy_at(s, x, y - 1), at.energy, energy_at(s, x, y + 1)));
    float size = k_sqrt(energy) / (k_sqrt(energy) + k_sqrt(HALF_LENGTH_ENERGY));
    float length = size * MOST_LENGTH * grid->frame_cells * (float)grid->cell_pixels;
    vec3 color = s->highlights.fine[(size_t)at.y * grid->width + at.x];
    color = lerp3(color / largest(color), splat3(1), STAR_WHITENESS);
    return (star){cell * (float)grid->cell_pixels - v2((float)grid->window.x, (float)grid->window.y), length,
                  WIDTH_PER_LENGTH * length, color * (STAR_BRIGHTNESS * white * size)};
}

rutile_status glints_find(const light_grid *grid, const float *rgba, const vec3 *highlights, float white,
                          const rutile_finish_desc *desc, glints *found, rutile_error *error) {
    *found = (glints){.point_count = desc->glint_points};
    for (uint32_t i = 0; i < desc->glint_points; i++) {
        vec2 turn = circle_point(fmodf(desc->glint_angle, 360) / 360 + (float)i / (float)desc->glint_points);
        found->directions[i] = v2(turn.y, -turn.x);
    }
    search s = {grid, .fire = measure_fire(grid, rgba, white)};
    bool has_memory = s.fire && two_scales_create(grid, highlights, &s.highlights);
    if (has_memory) find_sparkles(&s);
    /* The best sparkle that gets no star sets the level from which the others count. */
    for (size_t i = 0; has_memory && i < MAX_STARS && s.best[i].energy > s.best[MAX_STARS].energy; i++) {
        float energy = desc->glints * (s.best[i].energy - s.best[MAX_STARS].energy) / white;
        if (energy > 0) found->stars[found->star_count++] = star_of(&s, s.best[i], energy, white);
    }
    two_scales_free(&s.highlights);
    free(s.fire);
    return has_memory ? RUTILE_OK : FAIL_MEMORY(error);
}

/* The share of the star's light that one point has at this offset from its centre. A point that is thinner than a pixel
 * is widened and dimmed, so its sum is the same at any resolution. */
static float point_at(const star *s, vec2 direction, vec2 offset) {
    const float pixel = 1.2f;
    float along = dot2(offset, direction), across = offset.x * direction.y - offset.y * direction.x;
    if (along <= -0.5f || along >= s->length || k_abs(across) >= s->width + pixel) return 0;
    float left = 1 - k_max(along, 0) / s->length, width = s->width * (0.3f + 0.7f * left);
    float widened = k_sqrt(square(width) + square(pixel));
    return saturate(along + 0.5f) * left * left * left * (width / widened) *
           ease(saturate(1 - k_abs(across) / widened));
}

void glints_draw(const glints *g, uint32_t x, uint32_t y, uint32_t count, vec3 *radiances) {
    for (const star *s = g->stars; s < g->stars + g->star_count; s++) {
        vec2 first = v2((float)x, (float)y) - s->centre;
        float half_chord = safe_sqrt(square(s->length + s->width + 2) - square(first.y));
        if (half_chord == 0) continue;
        uint32_t end = (uint32_t)k_clamp(half_chord + 1 - first.x, 0, (float)count);
        for (uint32_t i = (uint32_t)k_max(-half_chord - first.x, 0); i < end; i++) {
            float share = 0;
            for (uint32_t point = 0; point < g->point_count; point++)
                share += point_at(s, g->directions[point], first + v2((float)i, 0));
            radiances[i] += share * s->light;
        }
    }
}
