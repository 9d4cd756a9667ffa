/* All that a path knows between two rays. */
#ifndef KERNEL_INTEGRATOR_STATE_H
#define KERNEL_INTEGRATOR_STATE_H

#include "kernel/light/tree.h"
#include "kernel/optics/stokes.h"
#include "kernel/sample/sampler.h"

/* Draw 0 places the sample in its pixel and on the lens, and draw 1 gives its wavelength. Each ray then has three. */
#define DIMENSION_PIXEL 0u
#define DIMENSION_WAVELENGTH 1u
#define DIMENSION_LIGHT(rays) (3u * (rays) + 2u)
#define DIMENSION_BSDF(rays) (3u * (rays) + 3u)
#define DIMENSION_FREE_FLIGHT(rays) (3u * (rays) + 4u)

/* Whether the shadow rays from `mis_origin` pass clear surfaces, and whether the path has since gone through one. */
#define GLASS_NEE_NONE 0u
#define GLASS_NEE_ACTIVE 1u
#define GLASS_NEE_CROSSED 2u

/* What the camera's ray came to, or in a gauge the path's last. */
#define PRIMARY_OBJECT 0u
#define PRIMARY_SKY 1u
#define PRIMARY_CATCHER 2u /* `throughput.x` is then the light that it would get, and `radiance` what it gets */

/* As a path's absorption: it has not yet taken one of its gem's modes. */
#define NO_EIGENMODE -1.0f

STRUCT(spectral_state) {
    vec3 lanes;      /* the throughput at each of its three wavelengths */
    vec3 dispersion; /* in a gauge: the wave vector of blue light, less that of red */
    polarisation light;
    uint band;         /* of the first */
    uint gem_instance; /* that it last met */
    float absorption;  /* halvings in a unit of length, of the gem that it is in */
};

STRUCT(path_state) {
    vec3 origin, direction;
    vec3 throughput, radiance;
    receiver mis_origin; /* where lights were last sampled */
    uvec4 scatterings;   /* so far, in the lanes of `bounce_limits` */
    uvec4 media;
    sampler_state random;
    float pdf;   /* of the direction taken from `mis_origin`; 0 if no light sample could have found it */
    float t_min; /* as in a ray_query */
    uint rays, inner_events, glass_nee, primary_hit;
    uvec2 denoise_features; /* see guides.h */
    uint pixel;             /* y << 16 | x, in the full frame */
    bool is_alive;
    bool secondary_terminated; /* by dispersion: it carries one wavelength */
    spectral_state spectral;   /* last, so that it need not be copied where it is not used */
};

KERNEL uint path_depth(IN(path_state) path) { return path->scatterings.x + path->inner_events; }

#endif
