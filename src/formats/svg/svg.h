/* Reads SVG drawings as letterings, so that they are traced from curves as text is. docs/text.md says what is read. */
#ifndef FORMATS_SVG_SVG_H
#define FORMATS_SVG_SVG_H

#include "scene/scene.h"

enum { SVG_TEXTURE_SIDE = 1024 }; /* pixels along the longer side, where a material's texture is an SVG */

bool path_is_svg(const char *path);

/* As rutile_scene_add_svg. */
rutile_status svg_add_lettering(rutile_scene *scene, const rutile_svg_desc *desc, rutile_id *id, rutile_error *error);

/* Adds the drawing's page as an image with curves. Only textures read its pixels, of which `longer_side` are made. */
rutile_status svg_add_image(rutile_scene *scene, const char *path, uint32_t longer_side, rutile_id *id,
                            rutile_error *error);

#endif
