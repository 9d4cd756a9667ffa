/* Steam: a procedural heterogeneous volume, shaped as a rising plume. For homogeneous fog, see `fog` in material.h. */
#ifndef RUTILE_STEAM_H
#define RUTILE_STEAM_H

#include "base.h"

RUTILE_BEGIN_C

/* The plume's shape, as a function of the height h above its source. The defaults suit a cup. */
typedef struct rutile_plume_look {
    float spread[2];   /* width = radius * (spread[0] + spread[1] * h) */
    float drift[2][2]; /* offset of its centre line, for x and for z: the coefficients of h^2 and of h */
    /* A sine wave, for x and for z: radians per metre, radians per second, then a, b and c of the amplitude a (b + c
     * h). */
    float sway[2][5];
    float fade[3];      /* the heights at which it reaches full density, starts to fade, and ends */
    float grain[2];     /* noise cells per metre: horizontal, and vertical */
    float lift, churn;  /* the noise rises by `lift` metres per second plus `churn` cells per second */
    float warp[2];      /* domain warping: its amplitude in cells, and its speed */
    float threshold[2]; /* the noise values at which density starts, and is full */
} rutile_plume_look;

typedef struct rutile_steam_desc {
    size_t struct_size;
    double source[3];
    double box_lo[3], box_hi[3]; /* clipping box; all 0: no clipping */
    float radius;
    float density;    /* the peak extinction is 90 times this, per metre */
    float albedo[3];  /* single-scattering albedo */
    float ambient;    /* a uniform ambient radiance that it scatters, besides the scene's light */
    float anisotropy; /* Henyey-Greenstein g: forward scattering if positive */
    float time;       /* seconds added to the time of the scene's pose */
    rutile_plume_look look;
} rutile_steam_desc;
RUTILE_DECLARE_DEFAULTS(steam)

RUTILE_API rutile_status rutile_scene_add_steam(rutile_scene *scene, const rutile_steam_desc *desc,
                                                rutile_error *error);

RUTILE_END_C

#endif
