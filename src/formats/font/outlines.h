/* Converts glyph outlines to quadratic Bézier curves, and collects them in a scene_lettering. */
#ifndef FORMATS_FONT_OUTLINES_H
#define FORMATS_FONT_OUTLINES_H

#include "formats/font/font.h"
#include "scene/lettering.h"

/* Must start zeroed. */
typedef struct lettering_builder {
    scene_lettering lettering;
    hb_map_t *outlines; /* maps a font number and glyph index to an outline index */
} lettering_builder;

/* Adds a positioned glyph, and loads its outline on first use. A glyph without curves, such as a space, is skipped. */
rutile_status builder_add_glyph(lettering_builder *builder, const font_face *font, uint32_t index, placed_glyph glyph,
                                rutile_error *error);

/* Adds the lettering to the scene if `status` is RUTILE_OK. Always frees the builder. */
rutile_status builder_finish(lettering_builder *builder, rutile_status status, rutile_scene *scene, rutile_id *id,
                             rutile_error *error);

#endif
