/* Reads a .cube file: Adobe's Cube LUT, with the additions of DaVinci Resolve. */
#ifndef FORMATS_CUBE_H
#define FORMATS_CUBE_H

#include "scene/color_lut.h"

/* Free the LUT also after a failure. */
rutile_status cube_read_file(const char *path, color_lut *lut, rutile_error *error);

#endif
