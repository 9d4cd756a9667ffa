/* Where a picture was taken from, and what it shows. */
#ifndef RUTILE_SHOT_H
#define RUTILE_SHOT_H

#include "render.h"

RUTILE_BEGIN_C

typedef struct rutile_shot {
    uint32_t width, height; /* of the frame, before `fit_width` and `fit_height` */
    rutile_projection projection;
    rutile_look look; /* that gives about the same picture, but for a camera's roll */
} rutile_shot;

/* All 0 for a picture from a stored film. */
RUTILE_API const rutile_shot *rutile_picture_shot(const rutile_picture *picture);

typedef struct rutile_pick {
    size_t struct_size;
    rutile_id node, material;                /* RUTILE_NONE: nothing is there; it has the default material */
    const char *object_name, *material_name; /* "" where there is none. They live as long as the scene */
    double point[3];
    float depth; /* along the view, as a camera's `focus` is */
} rutile_pick;

/* What a pixel shows of the scene that was rendered. The render must have asked for RUTILE_AOV_ID. The caller sets
 * `struct_size`. */
RUTILE_API rutile_status rutile_picture_pick(const rutile_picture *picture, const rutile_scene *scene, uint32_t x,
                                             uint32_t y, rutile_pick *pick, rutile_error *error);

RUTILE_END_C

#endif
