/* Absorption bands from the colour that a stone should have. */
#ifndef SCENE_GEM_COLOR_H
#define SCENE_GEM_COLOR_H

#include <rutile/rutile.h>

/* Replaces the gem's bands, so that the default picture of a round brilliant 6.5 mm wide has this mean colour, given in
 * linear Rec. 709. A colour that is lighter than a colourless stone keeps its hue and saturation. A stone that is not
 * clear takes it as its body colour. */
void gem_fit_color(rutile_gem_desc *gem, const float color[3]);

/* The mean colour of that picture, with the gem's absorption multiplied by `saturation`. */
void gem_face_up_color(const rutile_gem_desc *gem, float saturation, float color[3]);

/* True if the gem's bands come from gem_fit_color. */
bool gem_has_fitted_color(const rutile_gem_desc *gem);

#endif
