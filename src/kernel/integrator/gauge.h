/* The gauge: a job that measures a stone's light return instead of rendering it. Each film row is an orthographic view,
 * and each pair of pixels is one cell of that view, traced twice. Paths are tallied by the direction in which they
 * leave, which by reciprocity is where the light would come from. */
#ifndef KERNEL_INTEGRATOR_GAUGE_H
#define KERNEL_INTEGRATOR_GAUGE_H

#include "kernel/camera/camera.h"
#include "kernel/integrator/state.h"

/* The tallies. Each film channel holds two, one in each half. */
#define TALLY_COVERED 0u /* paths that met the stone */
#define TALLY_CHEQUERED 1u
#define TALLY_RETURNED 2u
#define TALLY_LEAKED 3u
#define TALLY_BRILLIANCE 4u
#define TALLY_WINDOWING 5u
#define TALLY_FIRE 6u
#define GAUGE_CHANNELS 4u
#define TALLY_UNITS 4096.0f

#define FULL_FIRE 0.0349066f /* the dispersion angle that counts as full fire: 2 degrees, in radians */
#define CHEQUERS 6.0f        /* squares of the chequered sky from zenith to horizon, even in the sine */

#define GAUGE_VIEW(pixel, which) SCENE(gauge_views)[4u * ((pixel) >> 16u) + (which)].xyz

/* The ray of a gauge's pixel. `u` is a position within the cell, from 0 to 1. */
KERNEL camera_ray gauge_ray(SCENE_PARAM uint pixel, vec2 u) {
    uint cell = (pixel & 0xffffu) >> 1u, row = cell / JOB.gauge_cells;
    vec2 place = v2(to_float(cell % JOB.gauge_cells), to_float(row)) + u;
    camera_ray ray;
    ray.origin =
        combine(GAUGE_VIEW(pixel, 1u), GAUGE_VIEW(pixel, 2u), GAUGE_VIEW(pixel, 0u), v3(place.x, place.y, 1.0f));
    ray.direction = GAUGE_VIEW(pixel, 3u);
    return ray;
}

/* Carries `dispersion`, the difference of blue and red wave vectors, across a facet. Its tangential part is conserved.
 * Its normal part follows from `spread`, the difference of the indices in the medium that the light continues in. */
KERNEL vec3 dispersion_beyond(vec3 dispersion, vec3 normal, vec3 direction, float spread) {
    vec3 along = dispersion - normal * dot3(dispersion, normal);
    float cosine = dot3(direction, normal);
    return normal *
               k_clamp((spread - dot3(direction, along)) * sign_of(cosine) / k_max(k_abs(cosine), 1e-3f), -1.0f, 1.0f) +
           along;
}

/* What a finished path adds to the two tallies of one channel, in TALLY_UNITS. */
KERNEL uvec2 gauge_word(SCENE_PARAM IN(path_state) path, uint channel) {
    bool has_left = path->primary_hit == PRIMARY_SKY;
    if (has_left && path_depth(path) == 0u) return u2(0u, 0u);
    float weight = has_left ? k_min(average(path->spectral.lanes), 16.0f) : 0.0f;
    float height = -dot3(path->direction, GAUGE_VIEW(path->pixel, 3u));
    float bright = height > 0.0f && height < JOB.head_cosine ? weight : 0.0f, leaked = height > 0.0f ? 0.0f : weight;
    vec2 pair = v2(weight - leaked, leaked);
    if (channel == TALLY_COVERED / 2u) {
        float squares = k_floor(CHEQUERS * dot3(path->direction, unit(GAUGE_VIEW(path->pixel, 1u))) + 0.5f) +
                        k_floor(CHEQUERS * dot3(path->direction, unit(GAUGE_VIEW(path->pixel, 2u))) + 0.5f);
        pair = v2(1.0f, (to_int(squares) & 1) != 0 ? bright : 0.0f);
    }
    if (channel == TALLY_BRILLIANCE / 2u)
        pair = v2(bright, path_depth(path) == 2u && path->inner_events == 2u ? leaked : 0.0f);
    if (channel == TALLY_FIRE / 2u) pair = v2(bright * saturate(length3(path->spectral.dispersion) / FULL_FIRE), 0.0f);
    return u2(to_uint(pair.x * TALLY_UNITS + 0.5f), to_uint(pair.y * TALLY_UNITS + 0.5f));
}

#endif
