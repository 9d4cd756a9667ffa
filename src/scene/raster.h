/* Rasterises letterings, for images and overlays. */
#ifndef SCENE_RASTER_H
#define SCENE_RASTER_H

#include "scene/scene.h"

/* A rectangle of a frame: linear, premultiplied r, g, b, a, top row first. */
typedef struct raster {
    rutile_window window;
    float *rgba;
} raster;

typedef ARRAY(raster) raster_list;

/* As rutile_scene_add_lettering_image and rutile_scene_add_overlay. */
rutile_status scene_add_lettering_image(rutile_scene *scene, rutile_id lettering, float density, rutile_id *image,
                                        float bounds[4], rutile_error *error);
rutile_status scene_add_overlay(rutile_scene *scene, const rutile_overlay_desc *desc, rutile_error *error);

/* Adds an image that stands for a rectangle of a lettering, and has `longer_side` pixels along that. */
rutile_status scene_add_curve_image(rutile_scene *scene, rutile_id lettering, box2 page, uint32_t longer_side,
                                    rutile_id *image, rutile_error *error);

/* Rasterises the scene's overlays within a crop window of the frame, relative to the window's corner. Free the list
 * also after a failure. */
rutile_status draw_overlays(const rutile_scene *scene, uint32_t width, uint32_t height, rutile_window window,
                            raster_list *drawn, rutile_error *error);
void rasters_free(raster_list *rasters);

#endif
