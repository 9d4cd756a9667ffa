/* All that a path knows between two rays. */
#ifndef KERNEL_INTEGRATOR_STATE_H
#define KERNEL_INTEGRATOR_STATE_H

#include "kernel/light/tree.h"
#include "kernel/optics/stokes.h"
#include "kernel/sample/sampler.h"

/* Draw 0 places the sample in its pixel and on the lens, and draw 1 gives its wavelength. Each ray then has three. */
#define DRAW_PIXEL 0u
#define DRAW_WAVELENGTH 1u
#define DRAW_LIGHT(rays) (3u * (rays) + 2u)
#define DRAW_BSDF(rays) (3u * (rays) + 3u)
#define DRAW_FLIGHT(rays) (3u * (rays) + 4u)

/* Whether the shadow rays from `lit_at` pass clear surfaces, and whether the path has since gone through one. */
#define COVER_NONE 0u
#define COVER_READY 1u
#define COVER_CROSSED 2u

/* What the camera's ray came to, or in a gauge the path's last. */
#define SEEN_OBJECT 0u
#define SEEN_SKY 1u
#define SEEN_CATCHER 2u /* `throughput.x` is then the light that it would get, and `radiance` what it gets */

/* As a path's absorption: it has not yet taken one of its gem's modes. */
#define UNSETTLED -1.0f

STRUCT(spectral_state) {
    vec3 lanes; /* the throughput at each of its three wavelengths */
    vec3 fan;   /* in a gauge: the wave vector of blue light, less that of red */
    polarisation light;
    uint band;         /* of the first */
    uint gem_instance; /* that it last met */
    float absorption;  /* halvings in a unit of length, of the gem that it is in */
};

STRUCT(path_state) {
    vec3 origin, direction;
    vec3 throughput, radiance;
    receiver lit_at;   /* where lights were last sampled */
    uvec4 scatterings; /* so far, in the lanes of `bounce_limits` */
    uvec4 media;
    sampler_state random;
    float pdf;    /* of the direction taken from `lit_at`; 0 if no light sample could have found it */
    float passed; /* as in a ray_query */
    uint rays, inner_events, cover, seen;
    uvec2 guides; /* see guides.h */
    uint pixel;   /* y << 16 | x, in the full frame */
    bool is_alive;
    bool secondary_terminated; /* by dispersion: it carries one wavelength */
    spectral_state spectral;   /* last, so that it need not be copied where it is not used */
};

KERNEL uint path_depth(IN(path_state) path) { return path->scatterings.x + path->inner_events; }

#endif
