/* Makes the materials of parts that keep most of their own: those that "texture" changes or "part" recolours. */
#ifndef FORMATS_PART_EDITS_H
#define FORMATS_PART_EDITS_H

#include "formats/part_option.h"

/* Call it once all options have chosen their materials. Textures are changed first, and then the colour.
 * Every new material but a gem then takes over the part's content. */
rutile_status part_edits_apply(rutile_scene *scene, part_choices *choices, rutile_error *error);

#endif
