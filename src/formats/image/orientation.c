/* Rotates and flips pixels according to an EXIF orientation. */
#include "formats/image/orientation.h"

#include <string.h>

void copy_with_orientation(const void *stored, size_t width, size_t height, size_t pixel_size, unsigned orientation,
                           void *oriented) {
    bool is_sideways = orientation_swaps_sides(orientation);
    bool reverses_columns = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool reverses_rows = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const char *pixel = stored;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++, pixel += pixel_size) {
            size_t column = reverses_columns ? width - 1 - x : x, row = reverses_rows ? height - 1 - y : y;
            size_t place = is_sideways ? column * height + row : row * width + column;
            memcpy((char *)oriented + place * pixel_size, pixel, pixel_size);
        }
    }
}
