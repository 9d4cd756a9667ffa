/* Builds the tree that kernel/light/tree.h walks. */
#ifndef STAGE_LIGHT_TREE_H
#define STAGE_LIGHT_TREE_H

#include "stage/stage.h"

typedef struct light_bounds {
    vec3 low, high;
    vec3 normal; /* zero unless it is flat */
    vec4 aim;    /* if `is_aimed`, its emission is bounded by dot(aim.xyz, direction to the light) + aim.w */
    bool is_aimed;
    double intensity; /* positive */
    uint32_t emitter;
    bool is_area_light; /* it is a lamp with an area, which rays can hit */
} light_bounds;

/* Reorders `lights`, fills `light_nodes` and sets each emitter's slot. False when memory runs out. */
bool light_tree_build(light_bounds *lights, size_t count, staged_scene *staged);

#endif
