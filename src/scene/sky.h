/* The sky: an equirectangular environment map, and any suns that come with it. */
#ifndef SCENE_SKY_H
#define SCENE_SKY_H

#include "base/array.h"
#include "scene/affine.h"
#include "scene/sky/product_studios.h"

#include <rutile/rutile.h>

/* Linear r, g, b, top row first, from malloc. */
typedef struct float_image {
    uint32_t width, height;
    float *rgb;
} float_image;

/* A sun that came with the sky. */
typedef struct sky_sun {
    rutile_light_desc light; /* at the sky's strength */
    float irradiance;        /* before that strength */
    dvec3 toward;            /* before the sky's rotation */
} sky_sun;

typedef struct scene_sky {
    rutile_sky_kind kind;
    float_image image;     /* empty for RUTILE_SKY_AUTO and RUTILE_SKY_NONE */
    uint64_t image_digest; /* 0 unless the image is borrowed from the scene cache */
    ARRAY(sky_sun) suns;
    float given_strength, given_rotation;
    float strength, rotation; /* with the last adjustment */
    float temperature;
} scene_sky;

typedef rutile_status sky_file_reader(const char *path, float_image *image, rutile_error *error);

/* Texels that are negative or not finite become 0, with one warning for each image. */
rutile_status scene_set_sky(rutile_scene *scene, const rutile_sky_desc *desc, sky_file_reader *read_file,
                            rutile_error *error);

/* A studio or the softboxes, through the scene's cache. It has no suns. */
rutile_status sky_make_built_in(const rutile_scene *scene, rutile_sky_kind kind, uint32_t threads, scene_sky *sky,
                                rutile_error *error);

rutile_status sky_adjust(scene_sky *sky, float strength, float rotation, rutile_error *error);
void sky_free(scene_sky *sky);

/* The sky's rotation in turns, from 0 to 1. */
double sky_turn(const scene_sky *sky);

/* The transform of a sun's directional light, with the sky rotated by `rotation` degrees. */
affine sky_sun_pose(const sky_sun *sun, float rotation);

static inline bool sky_is_studio(rutile_sky_kind kind) {
    return product_studio_of(kind) || kind == RUTILE_SKY_JEWELLER || kind == RUTILE_SKY_LIGHTBOX;
}

#endif
