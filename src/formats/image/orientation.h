/* The eight orientations of EXIF and TIFF, which say where the first stored row and column are shown. Any other number
 * counts as 1, which is upright. */
#ifndef FORMATS_IMAGE_ORIENTATION_H
#define FORMATS_IMAGE_ORIENTATION_H

#include <stdbool.h>
#include <stddef.h>

static inline bool orientation_moves_pixels(unsigned orientation) { return orientation >= 2 && orientation <= 8; }
static inline bool orientation_swaps_sides(unsigned orientation) { return orientation >= 5 && orientation <= 8; }

/* Copies pixels so that the result has orientation 1. `width` and `height` are those of the stored pixels. */
void copy_with_orientation(const void *stored, size_t width, size_t height, size_t pixel_size, unsigned orientation,
                           void *oriented);

#endif
