/* SVG drawings, such as logos. docs/text.md says what is read. */
#ifndef RUTILE_SVG_H
#define RUTILE_SVG_H

#include "base.h"

RUTILE_BEGIN_C

typedef struct rutile_svg_desc {
    size_t struct_size;
    const char *file; /* plain or gzipped */
    const void *data; /* instead of a file: its bytes */
    size_t data_size;
    float width, height; /* what is drawn is scaled to fit these; 0: no limit */
    float pixel_size;    /* with neither: the length of a CSS pixel. The default is 1/96 inch, in metres */
    /* All ink gets `color`, as for an engraving. White, and shapes that contrast with the ink around them, stay clear.
     */
    bool stencil;
    float color[4]; /* straight alpha */
} rutile_svg_desc;
RUTILE_DECLARE_DEFAULTS(svg)

/* Adds a drawing as a lettering (see text.h), whose origin is the centre of what is drawn. No other file is read. What
 * is not supported adds a warning to the scene. */
RUTILE_API rutile_status rutile_scene_add_svg(rutile_scene *scene, const rutile_svg_desc *desc, rutile_id *lettering,
                                              rutile_error *error);

RUTILE_END_C

#endif
