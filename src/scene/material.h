/* What is asked of a material as a whole, and done to it. */
#ifndef SCENE_MATERIAL_H
#define SCENE_MATERIAL_H

#include <rutile/rutile.h>

/* NULL past the last. As with strchr, the result may be written to if the argument may. */
rutile_texture *material_texture(const rutile_material_desc *material, size_t index);

/* Takes away the textures that show an image which could not be read. */
void material_remove_image(rutile_material_desc *material, rutile_id image);

/* Puts the defaults in all fields but the name and those of a gem. */
void material_clear(rutile_material_desc *material);

/* Where alpha lies along gamma or has no length, it becomes the first of +X and +Y that does not. */
void material_separate_gem_axes(rutile_material_desc *material);

/* By its own emission or by its content's. */
bool material_emits(const rutile_scene *scene, const rutile_material_desc *material);

#endif
