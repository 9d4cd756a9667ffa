/* A model's material variants. A scene can keep the materials of several, so that it goes from one to another without
 * being loaded again. */
#ifndef SCENE_VARIANTS_H
#define SCENE_VARIANTS_H

#include "scene/scene.h"

/* Stands for the file's own materials, unless a variant has this name. */
#define DEFAULT_VARIANT "default"

/* Finds a variant by its name or index. `*variant` is RUTILE_NONE for the file's own materials. */
rutile_status scene_find_variant(const rutile_scene *scene, const char *wanted, rutile_id *variant,
                                 rutile_error *error);

/* Keeps a variant. `materials` is from malloc and is taken over, also on failure. It has an id for each part of each
 * mesh, in their order. */
rutile_status scene_keep_variant(rutile_scene *scene, rutile_id variant, rutile_id *materials, rutile_error *error);

/* Call it once, after the last variant is kept. The scene is left with its first `count` materials. */
rutile_status scene_set_variants_aside(rutile_scene *scene, size_t count, rutile_error *error);

/* For when the scene's meshes or materials have changed since it was read. */
void scene_forget_variants(rutile_scene *scene);

/* Gives the scene the materials of a kept variant, with the ids that a load in that variant gives them. Returns false
 * if it is not kept or memory runs out, and the scene must then be loaded again. */
bool scene_change_variant(rutile_scene *scene, const char *name);

#endif
