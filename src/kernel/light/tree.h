/* The light tree: chooses one of many emitters by its estimated contribution at a point, in logarithmic time (after
 * Conty Estevez and Kulla, "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018). A node's four
 * children are evaluated together. */
#ifndef KERNEL_LIGHT_TREE_H
#define KERNEL_LIGHT_TREE_H

#include "kernel/light/sample.h"
#include "kernel/sample/hash.h"
#include "kernel/sample/warp.h"
#include "kernel/view.h"

/* The floor on cosines in the importance, so that no emitter has zero probability. */
#define MIN_COSINE 0.002f

/* The importance uses an approximate square root, so a cosine may be too small by this much. */
#define TREE_COSINE_ERROR 0.004f

#define LIGHT_NODE(index) SCENE(light_nodes)[index]

/* The estimated irradiance from each child of a node, for a tree whose total intensity is 1. */
KERNEL vec4 light_importance(SCENE_PARAM uint node, receiver at) {
    vec4 x = LIGHT_NODE(node).centre_x - at.position.x;
    vec4 y = LIGHT_NODE(node).centre_y - at.position.y;
    vec4 z = LIGHT_NODE(node).centre_z - at.position.z;
    vec4 radius = LIGHT_NODE(node).radius;
    vec4 nearness = approx_inverse_sqrt4(max4(x * x + y * y + z * z, radius * radius * 0.5f + 1e-24f));

    vec3 size = abs3(at.normal);
    vec4 height = x * at.normal.x + y * at.normal.y + z * at.normal.z + LIGHT_NODE(node).half_size_x * size.x +
                  LIGHT_NODE(node).half_size_y * size.y + LIGHT_NODE(node).half_size_z * size.z;
    vec4 arriving = height * nearness + to_float(is_omnidirectional(at));

    vec4 facing = x * LIGHT_NODE(node).axis_x + y * LIGHT_NODE(node).axis_y + z * LIGHT_NODE(node).axis_z;
    vec4 leaving = (radius * 0.5f + max4(facing, facing * LIGHT_NODE(node).back)) * nearness + LIGHT_NODE(node).spread;

    return min4(max4(arriving, splat4(MIN_COSINE)), splat4(1.0f)) *
           min4(max4(leaving, splat4(MIN_COSINE)), splat4(1.0f)) * LIGHT_NODE(node).intensity * nearness * nearness;
}

STRUCT(emitter_choice) {
    uint emitter;
    float pmf; /* 0: none was chosen */
};

/* Descends the tree to an emitter. `importance` is that of the root's children. */
KERNEL emitter_choice light_tree_sample(SCENE_PARAM receiver at, vec4 importance, float u, uint key) {
    emitter_choice result;
    result.emitter = 0u;
    result.pmf = 1.0f;
    float exhausted_at = 1.0f / 4096.0f;
    for (uint node = 0u; sum4(importance) > 1e-37f; importance = light_importance(SCENE_ARG node, at)) {
        choice child = choose_lane(importance, u);
        result.pmf *= LANE(importance, child.lane) / sum4(importance);
        uvec4 children = LIGHT_NODE(node).children;
        node = LANE(children, child.lane);
        if ((node & CHILD_IS_EMITTER) != 0u) {
            result.emitter = node & ~CHILD_IS_EMITTER;
            return result;
        }
        u = child.u;
        if (result.pmf < exhausted_at) { /* `u` has lost half of its bits */
            u = unit_float(hash_pair(key, node));
            exhausted_at = result.pmf * (1.0f / 4096.0f);
        }
    }
    result.pmf = 0.0f;
    return result;
}

/* Returns the probability of choosing the emitter in `slot` in x, and the root's summed importance in y. */
KERNEL vec2 light_tree_pmf(SCENE_PARAM receiver at, uint slot) {
    float pmf = 1.0f, total = 0.0f;
    for (; slot != NONE; slot = LIGHT_NODE(slot >> 2u).slot) {
        vec4 importance = light_importance(SCENE_ARG slot >> 2u, at);
        total = sum4(importance);
        pmf *= total > 1e-37f ? LANE(importance, slot & 3u) / total : 0.0f;
    }
    return v2(pmf, total);
}

/* A bit for each child that holds an area lamp and whose box the ray hits before `t_max`. */
KERNEL uint lanes_on_ray(SCENE_PARAM uint node, vec3 origin, vec3 inverse, float t_max) {
    vec4 x = (LIGHT_NODE(node).centre_x - origin.x) * inverse.x,
         half_x = LIGHT_NODE(node).half_size_x * k_abs(inverse.x);
    vec4 y = (LIGHT_NODE(node).centre_y - origin.y) * inverse.y,
         half_y = LIGHT_NODE(node).half_size_y * k_abs(inverse.y);
    vec4 z = (LIGHT_NODE(node).centre_z - origin.z) * inverse.z,
         half_z = LIGHT_NODE(node).half_size_z * k_abs(inverse.z);
    vec4 near = max4(max4(x - half_x, y - half_y), max4(z - half_z, splat4(0.0f))) * 0.9999f;
    vec4 far = min4(min4(x + half_x, y + half_y), min4(z + half_z, splat4(t_max)));
    uint lanes = to_uint(near.x <= far.x) | to_uint(near.y <= far.y) << 1u | to_uint(near.z <= far.z) << 2u |
                 to_uint(near.w <= far.w) << 3u;
    return lanes & LIGHT_NODE(node).area_light_lanes;
}

/* Stackless traversal: the slot of the next area lamp whose box the ray hits. NONE starts it, and marks its end. */
KERNEL uint next_slot_on_ray(SCENE_PARAM uint slot, vec3 origin, vec3 direction, float t_max) {
    vec3 inverse =
        v3(sign_of(direction.x), sign_of(direction.y), sign_of(direction.z)) / max3(abs3(direction), splat3(1e-12f));
    uint node = slot == NONE ? 0u : slot >> 2u, lanes_left = slot == NONE ? 15u : (1u << (slot & 3u)) - 1u;
    while (true) {
        uint lanes = lanes_left == 0u ? 0u : lanes_on_ray(SCENE_ARG node, origin, inverse, t_max) & lanes_left;
        if (lanes == 0u) {
            slot = LIGHT_NODE(node).slot;
            if (slot == NONE) return NONE;
            node = slot >> 2u;
            lanes_left = (1u << (slot & 3u)) - 1u;
        } else {
            uvec4 children = LIGHT_NODE(node).children;
            uint lane = highest_bit(lanes), child = LANE(children, lane);
            if ((child & CHILD_IS_EMITTER) != 0u) return 4u * node + lane;
            node = child;
            lanes_left = 15u;
        }
    }
}

KERNEL uint emitter_in_slot(SCENE_PARAM uint slot) {
    uvec4 children = LIGHT_NODE(slot >> 2u).children;
    return LANE(children, slot & 3u) & ~CHILD_IS_EMITTER;
}

#endif
