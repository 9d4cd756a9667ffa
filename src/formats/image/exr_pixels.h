/* Reads an OpenEXR image's pixels with the C++ library. The C library of version 3.1 lacks DWA compression and
 * luminance/chroma images. */
#ifndef FORMATS_IMAGE_EXR_PIXELS_H
#define FORMATS_IMAGE_EXR_PIXELS_H

#include <openexr.h>
#include <rutile/rutile.h>

typedef struct exr_selection {
    const char *path;
    int part;
    exr_attr_box2i_t data_window;
    const char *channels[3]; /* the names of R, G and B; or of Y, followed by two NULLs */
    bool has_chroma;         /* part 0 is a luminance/chroma image: Y, RY and BY */
} exr_selection;

/* Fills RGB for the data window, or only R for a luminance-only image. After RUTILE_BAD_FILE, `cause` holds the
 * reason. */
rutile_status exr_read_pixels(const exr_selection *selection, float *rgb, char *cause, size_t cause_size);

#endif
