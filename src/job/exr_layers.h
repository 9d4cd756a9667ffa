/* The layers of a multi-layer OpenEXR file: each AOV that a picture holds, and its Cryptomatte. */
#ifndef JOB_EXR_LAYERS_H
#define JOB_EXR_LAYERS_H

#include "job/cryptomatte.h"
#include "render/picture.h"

/* It must not move in memory. */
typedef struct exr_layers {
    output_layers output; /* points at the fields below */
    const rutile_picture *picture;
    cryptomatte mattes[MATTE_KINDS];
    const char *channels[3 * (RUTILE_AOV_SHADOW + 1) + MATTE_KINDS * 2 * MAX_MATTE_RANKS];
    text_attribute attributes[MATTE_KINDS * CRYPTOMATTE_ATTRIBUTES];
} exr_layers;

/* Fails unless the path's format can hold layers. */
rutile_status exr_layers_check_path(const char *path, rutile_error *error);

/* Free the layers also after a failure. */
rutile_status exr_layers_create(const rutile_picture *picture, exr_layers *layers, rutile_error *error);
void exr_layers_free(exr_layers *layers);

#endif
