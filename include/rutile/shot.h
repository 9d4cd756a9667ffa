/* The camera that a picture was rendered with, and picking the object under a pixel. */
#ifndef RUTILE_SHOT_H
#define RUTILE_SHOT_H

#include "render.h"

RUTILE_BEGIN_C

typedef struct rutile_shot {
    uint32_t width, height; /* of the frame, before `fit_width` and `fit_height` */
    rutile_projection projection;
    rutile_look look; /* reproduces about the same view, without any camera roll */
    /* The exact view. A point at origin + x right + y up + z forward shows at ((x / z - shift[0]) / half_width,
     * (y / z - shift[1]) / half_height), which runs from -1 to 1 across the frame. An orthographic view does not divide
     * by z. */
    double origin[3], right[3], up[3], forward[3];
    double half_width, half_height, shift[2];
} rutile_shot;

/* The picture's camera. All 0 for a picture from a stored film. */
RUTILE_API const rutile_shot *rutile_picture_shot(const rutile_picture *picture);

typedef struct rutile_pick {
    size_t struct_size;
    rutile_id node, material;                /* RUTILE_NONE: no object was hit, or it has the default material */
    const char *object_name, *material_name; /* "" where there is none. They live as long as the scene */
    double point[3];
    float depth; /* along the view direction, like a camera's `focus` */
} rutile_pick;

/* Finds the object at pixel (x, y). `scene` is the scene that was rendered, and the render must have asked for
 * RUTILE_AOV_ID. The caller sets `pick->struct_size`. */
RUTILE_API rutile_status rutile_picture_pick(const rutile_picture *picture, const rutile_scene *scene, uint32_t x,
                                             uint32_t y, rutile_pick *pick, rutile_error *error);

RUTILE_END_C

#endif
