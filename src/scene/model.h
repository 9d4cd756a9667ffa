/* Models within a scene. Each is loaded as a scene of its own, and its shareable data then moves to the main scene. */
#ifndef SCENE_MODEL_H
#define SCENE_MODEL_H

#include <rutile/rutile.h>

typedef struct scene_model {
    rutile_scene *source; /* keeps its nodes, skins, deformers and animations: the prototype of each placement */
    rutile_id first_material, material_count; /* in the scene */
    rutile_id *animations;                    /* the scene's animation id for each of the source's */
} scene_model;

/* Takes over `source`, also on failure. */
rutile_status scene_add_model(rutile_scene *scene, rutile_scene *source, rutile_id *id, rutile_error *error);

/* Appends a copy of the model's nodes to the scene's. */
rutile_status scene_place_model(rutile_scene *scene, const rutile_placement_desc *desc, rutile_error *error);

/* Finds a node of the model by name. The error suggests the most similar name. */
rutile_status model_find_node(const scene_model *model, const char *name, rutile_id *node, rutile_error *error);

void model_free(scene_model *model);

#endif
