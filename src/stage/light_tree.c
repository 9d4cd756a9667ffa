/* Builds the light tree (light BVH) top down. A node's lights are split, the costliest group first, until it has four
 * children. A group's cost is its intensity times its squared diagonal, so bright lights end up near the root, in small
 * boxes. */
#include "stage/light_tree.h"

#include "kernel/math/vector.h"

#include <math.h>

enum { CHILDREN = 4, BINS = 12, DEEPEST_UNEVEN_LEVEL = 16 };

typedef struct light_group {
    light_bounds *lights;
    size_t count;
    vec3 low, high;
    double intensity;
} light_group;

#define EMPTY_GROUP ((light_group){.low = splat3(FAR), .high = splat3(-FAR)})

static void group_grow(light_group *group, vec3 low, vec3 high, double intensity, size_t count) {
    group->low = min3(group->low, low);
    group->high = max3(group->high, high);
    group->intensity += intensity;
    group->count += count;
}

static light_group group_of(light_bounds *lights, size_t count) {
    light_group group = EMPTY_GROUP;
    group.lights = lights;
    for (size_t i = 0; i < count; i++) group_grow(&group, lights[i].low, lights[i].high, lights[i].intensity, 1);
    return group;
}

static double group_cost(const light_group *group) {
    vec3 size = group->high - group->low;
    return group->intensity * dot3(size, size);
}

static int bin_of(const light_group *group, const light_bounds *light, int axis) {
    float centre = 0.5f * (light->low[axis] + light->high[axis]);
    return (int)k_clamp(BINS * (centre - group->low[axis]) / (group->high[axis] - group->low[axis]), 0, BINS - 1);
}

typedef struct light_split {
    double cost;
    int axis, bin; /* the first bin of the second half */
} light_split;

static void try_axis(const light_group *group, int axis, light_split *best) {
    light_group bins[BINS];
    for (int i = 0; i < BINS; i++) bins[i] = EMPTY_GROUP;
    for (const light_bounds *light = group->lights; light < group->lights + group->count; light++)
        group_grow(&bins[bin_of(group, light, axis)], light->low, light->high, light->intensity, 1);
    double after[BINS];
    light_group side = EMPTY_GROUP;
    for (int i = BINS - 1; i > 0; i--) {
        group_grow(&side, bins[i].low, bins[i].high, bins[i].intensity, bins[i].count);
        after[i] = side.count > 0 ? group_cost(&side) : INFINITY;
    }
    side = EMPTY_GROUP;
    for (int i = 1; i < BINS; i++) {
        group_grow(&side, bins[i - 1].low, bins[i - 1].high, bins[i - 1].intensity, bins[i - 1].count);
        if (side.count > 0 && group_cost(&side) + after[i] < best->cost)
            *best = (light_split){group_cost(&side) + after[i], axis, i};
    }
}

/* Partitions the group's lights at the best binned split, and returns the size of the first half. */
static size_t split_group(const light_group *group, int level) {
    light_split best = {.cost = INFINITY};
    for (int axis = 0; axis < 3 && level <= DEEPEST_UNEVEN_LEVEL && group->count > 2; axis++)
        try_axis(group, axis, &best);
    if (best.bin == 0) return group->count / 2;
    size_t first_half = 0;
    for (size_t i = 0; i < group->count; i++) {
        light_bounds light = group->lights[i];
        if (bin_of(group, &light, best.axis) >= best.bin) continue;
        group->lights[i] = group->lights[first_half];
        group->lights[first_half++] = light;
    }
    return first_half;
}

static int divide(light_group whole, int level, light_group children[CHILDREN]) {
    children[0] = whole;
    for (int count = 1; count < CHILDREN; count++) {
        light_group *worst = NULL;
        for (light_group *child = children; child < children + count; child++)
            if (child->count > 1 && (!worst || group_cost(child) > group_cost(worst))) worst = child;
        if (!worst) return count;
        size_t first_half = split_group(worst, level);
        children[count] = group_of(worst->lights + first_half, worst->count - first_half);
        *worst = group_of(worst->lights, first_half);
    }
    return CHILDREN;
}

/* The bounding cone of the lights' normals, ignoring their signs: its axis, and in `w` the longest chord from the axis
 * to a normal. */
static vec4 normal_cone(const light_group *group) {
    vec3 sum = 0;
    for (size_t i = 0; i < group->count; i++)
        sum += dot3(sum, group->lights[i].normal) < 0 ? -group->lights[i].normal : group->lights[i].normal;
    vec3 axis = unit_or(sum, splat3(0));
    float cosine = 1;
    for (size_t i = 0; i < group->count; i++) cosine = k_min(cosine, k_abs(dot3(axis, group->lights[i].normal)));
    return v4(axis.x, axis.y, axis.z, safe_sqrt(2 - 2 * cosine));
}

static void write_child(light_node *node, int lane, const light_group *child, double total) {
    vec3 centre = 0.5f * (child->low + child->high), half_extent = 0.5f * (child->high - child->low);
    bool is_aimed = child->count == 1 && child->lights->is_aimed;
    vec4 cone = is_aimed ? child->lights->aim : normal_cone(child);
    node->back[lane] = is_aimed ? 1 : -1;
    node->centre_x[lane] = centre.x, node->centre_y[lane] = centre.y, node->centre_z[lane] = centre.z;
    node->half_size_x[lane] = half_extent.x, node->half_size_y[lane] = half_extent.y,
    node->half_size_z[lane] = half_extent.z;
    node->radius[lane] = length3(half_extent);
    node->axis_x[lane] = cone.x, node->axis_y[lane] = cone.y, node->axis_z[lane] = cone.z;
    node->spread[lane] = cone.w;
    node->intensity[lane] = (float)(child->intensity / total);
    for (size_t i = 0; i < child->count; i++) node->area_light_lanes |= (uint)child->lights[i].is_area_light << lane;
}

static bool add_node(staged_scene *staged, light_group whole, uint slot, int level, double total) {
    uint index = (uint)staged->light_nodes.count;
    if (!ARRAY_PUSH(staged->light_nodes, (light_node){.slot = slot})) return false;
    light_group children[CHILDREN];
    int count = divide(whole, level, children);
    for (int lane = 0; lane < count; lane++) {
        light_node *node = &staged->light_nodes.items[index];
        uint child_slot = CHILDREN * index + (uint)lane, emitter = children[lane].lights->emitter;
        write_child(node, lane, &children[lane], total);
        node->children[lane] = children[lane].count == 1 ? CHILD_IS_EMITTER | emitter : (uint)staged->light_nodes.count;
        if (children[lane].count == 1)
            staged->emitters.items[emitter].slot = child_slot;
        else if (!add_node(staged, children[lane], child_slot, level + 1, total))
            return false;
    }
    return true;
}

bool light_tree_build(light_bounds *lights, size_t count, staged_scene *staged) {
    if (count == 0) return true;
    light_group whole = group_of(lights, count);
    staged->job.lights.strength[LIGHTS_IN_TREE] = (float)MIN(whole.intensity, FAR);
    staged->job.lights.present[LIGHTS_IN_TREE] = staged->job.lights.spread[LIGHTS_IN_TREE] = 1;
    return add_node(staged, whole, NONE, 0, whole.intensity);
}
