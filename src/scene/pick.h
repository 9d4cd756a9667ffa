/* Which of a scene's things is at a point. */
#ifndef SCENE_PICK_H
#define SCENE_PICK_H

#include "scene/layout.h"

/* The node whose surface of that material is nearest, among those within `tolerance`; else RUTILE_NONE. A shape that
 * has no triangles counts as its box. */
rutile_id layout_find_node(const scene_layout *layout, dvec3 point, double tolerance, rutile_id material);

/* Its own name, or else its nearest named ancestor's, or else its mesh's, or "". */
const char *scene_object_name(const rutile_scene *scene, rutile_id node);

#endif
