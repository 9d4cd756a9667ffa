/* The pixels of an OpenEXR image, through the C++ library. In version 3.1, the C library lacks DWA compression and
 * luminance with chroma. */
#ifndef FORMATS_IMAGE_EXR_PIXELS_H
#define FORMATS_IMAGE_EXR_PIXELS_H

#include <openexr.h>
#include <rutile/rutile.h>

typedef struct exr_selection {
    const char *path;
    int part;
    exr_attr_box2i_t data_window;
    const char *channels[3]; /* red, green and blue; or luminance, and NULL twice */
    bool has_chroma;         /* the first part's RY and BY go with its Y */
} exr_selection;

/* Fills r, g, b for the data window; of luminance alone, only r. After RUTILE_BAD_FILE, `cause` says why. */
rutile_status exr_read_pixels(const exr_selection *selection, float *rgb, char *cause, size_t cause_size);

#endif
