/* Reads a glTF primitive's per-vertex data: attributes, joints and morph targets. */
#ifndef FORMATS_GLTF_VERTICES_H
#define FORMATS_GLTF_VERTICES_H

#include "formats/gltf/primitive.h"

/* Reads the `used` vertices into the part, which the caller frees, also after a failure. */
void gltf_read_vertices(gltf_primitive *primitive, gltf_selection used, mesh_part *part);

#endif
