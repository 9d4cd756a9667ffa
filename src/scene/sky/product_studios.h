/* The studios for products: their lights, and what a view transform must know of them to show true colours. */
#ifndef SCENE_SKY_PRODUCT_STUDIOS_H
#define SCENE_SKY_PRODUCT_STUDIOS_H

#include <rutile/rutile.h>

enum { STUDIO_ROUGHNESS_STEPS = 6 };

typedef struct product_studio {
    rutile_room_desc room;
    float floor_albedo;
    /* The radiance of a white matt surface that faces up, over that of an upright one that faces the camera. */
    float top_light;
    /* The radiance of a black dielectric of index 1.5 that faces the camera, for roughnesses from 0 to 1. */
    float specular[STUDIO_ROUGHNESS_STEPS];
} product_studio;

/* NULL for any other kind of sky. */
const product_studio *product_studio_of(rutile_sky_kind kind);

#endif
