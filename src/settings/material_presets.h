/* The materials that products are made of, by name. */
#ifndef SETTINGS_MATERIAL_PRESETS_H
#define SETTINGS_MATERIAL_PRESETS_H

#include <rutile/rutile.h>

/* NULL past the last. */
const rutile_preset *material_preset_at(size_t index);

/* True if the text, up to any colon, is a preset's name. */
bool material_is_preset(const char *text);

/* Makes `material` the preset `NAME` or `NAME:#rrggbb`. It keeps only its name and its content. `color` is linear, and
 * wins over the text's; it may be NULL. A failure is RUTILE_BAD_ARGUMENT, and changes nothing. */
rutile_status material_set_preset(rutile_material_desc *material, const char *text, const float *color,
                                  rutile_error *error);

#endif
