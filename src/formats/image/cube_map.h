/* OpenEXR's cube maps: a column of square faces, for +X, -X, +Y, -Y, +Z and -Z. */
#ifndef FORMATS_IMAGE_CUBE_MAP_H
#define FORMATS_IMAGE_CUBE_MAP_H

#include "scene/sky.h"

/* Replaces a cube map by the equivalent OpenEXR latitude-longitude map. */
rutile_status cube_map_to_equirectangular(float_image *image, rutile_error *error);

#endif
