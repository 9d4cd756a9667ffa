/* Picking: finds the object, the material and the 3D point under a pixel, from the film's AOVs. */
#ifndef RENDER_PICK_H
#define RENDER_PICK_H

#include "render/picture.h"

/* The ray through a pixel's centre and the middle of the lens, in render space. It starts on the near plane. */
typedef struct pinhole_ray {
    dvec3 origin, direction;
    float slant; /* its length per unit of depth */
} pinhole_ray;

pinhole_ray pinhole_ray_at(const camera_data *camera, uint32_t x, uint32_t y);

/* Implements rutile_picture_pick. `pick` has this release's full size. */
rutile_status picture_pick(const rutile_picture *picture, const rutile_scene *scene, uint32_t x, uint32_t y,
                           rutile_pick *pick, rutile_error *error);

#endif
