/* Converts a glTF primitive's indices to a triangle list, and finds the vertices that it uses. */
#ifndef FORMATS_GLTF_TOPOLOGY_H
#define FORMATS_GLTF_TOPOLOGY_H

#include "formats/gltf/accessors.h"

/* Modes 0 to 3 are points and lines. */
typedef enum gltf_mode { GLTF_TRIANGLES = 4, GLTF_TRIANGLE_STRIP = 5, GLTF_TRIANGLE_FAN = 6 } gltf_mode;

size_t gltf_triangle_count(gltf_mode mode, size_t index_count);

/* Rewrites a strip or a fan in place, as three indices per triangle. `indices` must have room for them. */
void gltf_to_triangle_list(gltf_mode mode, uint32_t *indices, size_t triangle_count);

/* Selects the vertices that `indices` name, and renumbers `indices` to match. Many primitives may share one long list
 * of vertices, and each would otherwise keep a copy of it all. The caller frees the selection's elements. */
gltf_selection gltf_select_used(gltf_document *document, uint32_t *indices, size_t index_count, size_t vertex_count);

#endif
