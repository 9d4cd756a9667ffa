/* Reads glTF 2.0 models (.gltf and .glb). */
#ifndef FORMATS_GLTF_GLTF_H
#define FORMATS_GLTF_GLTF_H

#include "scene/scene.h"

/* Adds the file's default scene (or else its first) to `scene`, with the meshes, materials and images that it uses. */
rutile_status gltf_read(const char *path, const rutile_load_desc *desc, rutile_scene *scene, rutile_error *error);

/* Adds only the names of the file's variants to `scene`. */
rutile_status gltf_read_variant_names(const char *path, rutile_scene *scene, rutile_error *error);

#endif
