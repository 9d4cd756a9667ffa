/* The option "texture": replaces a texture of a part's material, or removes it. */
#ifndef FORMATS_TEXTURE_OPTION_H
#define FORMATS_TEXTURE_OPTION_H

#include "scene/texture_mean.h"
#include "settings/options.h"

/* Gives RUTILE_NONE for a change that removes a texture. */
rutile_status texture_change_read_image(rutile_scene *scene, const texture_change *change, rutile_id *image,
                                        rutile_error *error);

/* Removes the maps from `material`, which is the surface's. Their factors take on their means over the part. */
void material_remove_maps(const part_surface *surface, texture_map map, rutile_material_desc *material);

/* The image takes the place and the transform of the old one, and is not tinted by the old factor. */
void material_replace_map(texture_map map, rutile_id image, rutile_material_desc *material);

#endif
