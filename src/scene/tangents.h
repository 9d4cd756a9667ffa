/* MikkTSpace tangents, which glTF asks for where a mesh has a normal map and no tangents of its own. */
#ifndef SCENE_TANGENTS_H
#define SCENE_TANGENTS_H

#include "scene/mesh.h"

/* The map that the part needs tangents for, or NULL if it needs none. A part without normals needs none: the kernel
 * derives the tangent of a flat triangle. */
const rutile_texture *texture_needing_tangents(const mesh_part *part, const rutile_material_desc *material);

/* Copies a part without its joints and morph targets, and adds tangents that follow the map's coordinates. A vertex
 * with several tangents, as on the seam of mirrored coordinates, is split. The caller frees the copy, also after a
 * failure. */
rutile_status copy_with_tangents(const mesh_part *part, const rutile_texture *map, mesh_part *copy,
                                 rutile_error *error);

#endif
