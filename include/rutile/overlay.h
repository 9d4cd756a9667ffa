/* Rasterised text: a lettering (see text.h) as an image, or as a caption over the finished picture. */
#ifndef RUTILE_OVERLAY_H
#define RUTILE_OVERLAY_H

#include "base.h"

RUTILE_BEGIN_C

/* Rasterises a lettering into a new image, at `density` pixels per unit. `bounds`, which may be NULL, receives the
 * minimum x and y that the image covers, then the maximum. */
RUTILE_API rutile_status rutile_scene_add_lettering_image(rutile_scene *scene, rutile_id lettering, float density,
                                                          rutile_id *image, float bounds[4], rutile_error *error);

/* A caption, drawn after the view transform and so absent from linear formats. Later overlays lie on top. */
typedef struct rutile_overlay_desc {
    size_t struct_size;
    rutile_id lettering;
    /* Aligns this point of the text's box with that of the frame: 0, 0 is top left, 1, 1 bottom right. */
    float anchor[2];
    float offset[2];    /* from there, right and down, in the lettering's units */
    float frame_height; /* the frame's height in the lettering's units; 0: a unit is a pixel */
} rutile_overlay_desc;
RUTILE_DECLARE_DEFAULTS(overlay)

RUTILE_API rutile_status rutile_scene_add_overlay(rutile_scene *scene, const rutile_overlay_desc *desc,
                                                  rutile_error *error);

RUTILE_END_C

#endif
