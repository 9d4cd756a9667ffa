/* A deformer is a node's skin and morph weights. Only nodes that have a skin or weights have one. */
#ifndef SCENE_DEFORMER_H
#define SCENE_DEFORMER_H

#include "base/array.h"
#include "scene/affine.h"

#include <rutile/rutile.h>

typedef struct skin_joint {
    rutile_id node;
    affine inverse_bind;
} skin_joint;

typedef ARRAY(skin_joint) scene_skin;

typedef struct scene_deformer {
    rutile_id mesh; /* the mesh that it was made for; its nodes may show aliases of that mesh */
    rutile_id skin;
    size_t weight_count;
    float *weights; /* one for each of the mesh's targets */
} scene_deformer;

rutile_status scene_add_skin(rutile_scene *scene, const rutile_skin_desc *desc, rutile_id *id, rutile_error *error);

/* Gives `node` a deformer for `mesh`, with no skin and weights of 0. Other nodes that place that mesh may share it. */
rutile_status scene_add_deformer(rutile_scene *scene, rutile_id node, rutile_id mesh, rutile_error *error);

rutile_status scene_set_node_skin(rutile_scene *scene, rutile_id node, rutile_id skin, rutile_error *error);
rutile_status scene_set_node_weights(rutile_scene *scene, rutile_id node, const float *weights, size_t count,
                                     rutile_error *error);

/* NULL if the node has none. */
scene_deformer *scene_deformer_of(const rutile_scene *scene, rutile_id node);

bool deformer_changes_mesh(const scene_deformer *deformer);

/* Both deformers must be for the same mesh. */
bool deformers_are_equal(const scene_deformer *a, const scene_deformer *b);

void scene_free_deformers(rutile_scene *scene);

#endif
