/* Stages a mask_scene, and finds the mask_set of each staged triangle. */
#ifndef RENDER_TRIANGLE_LABELS_H
#define RENDER_TRIANGLE_LABELS_H

#include "device/device.h"
#include "scene/mask_scene.h"

typedef struct labelled_scene {
    staged_scene staged;
    mask_set *labels; /* for each triangle */
} labelled_scene;

/* Free the result also after a failure. */
rutile_status labelled_scene_create(const mask_scene *masked, const rutile_render_desc *desc, labelled_scene *created,
                                    rutile_error *error);
void labelled_scene_free(labelled_scene *labelled);

/* The index in `masked->duplicates` of a triangle's material. It is beyond them if the material is no duplicate. */
size_t duplicate_of_triangle(const mask_scene *masked, const staged_scene *staged, size_t triangle);

#endif
