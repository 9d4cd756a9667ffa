/* Picking: which node lies at a point in the world. */
#ifndef SCENE_PICK_H
#define SCENE_PICK_H

#include "scene/layout.h"

/* The node with the nearest surface of `material` within `tolerance` of the point, or RUTILE_NONE. An analytic shape
 * counts as its bounding box. */
rutile_id layout_find_node(const scene_layout *layout, dvec3 point, double tolerance, rutile_id material);

/* The node's name, or else its nearest named ancestor's, or else its mesh's, or "". */
const char *scene_object_name(const rutile_scene *scene, rutile_id node);

#endif
