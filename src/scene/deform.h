/* A copy of a mesh, morphed and then skinned. */
#ifndef SCENE_DEFORM_H
#define SCENE_DEFORM_H

#include "scene/scene.h"

typedef struct deformed_mesh {
    scene_mesh mesh;
    const scene_deformer *deformer;
    dvec3 origin; /* a skinned copy is in world space relative to this point, which keeps its floats precise */
} deformed_mesh;

/* `to_world` has a transform for each of the scene's nodes. The caller frees the mesh, also after a failure. */
rutile_status deform_mesh(const rutile_scene *scene, rutile_id node, const affine *to_world, deformed_mesh *deformed,
                          rutile_error *error);

#endif
