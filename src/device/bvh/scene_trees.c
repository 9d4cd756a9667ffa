/* Builds the meshes' trees, bounds their instances, and builds the top-level tree. */
#include "device/bvh/scene_trees.h"

#include "device/bvh/split_budget.h"

#include <stdlib.h>

/* An instance's box is the union of its mesh's transformed boxes this many levels down. Under rotation that is much
 * tighter than the root's box. */
enum { BOUNDING_LEVELS = 5 };

static box box_of_triangle(const void *staged, uint32_t item) {
    leaf_triangle t = leaf_triangle_of(staged, item);
    return triangle_box(&t);
}

static box transformed_box(box own, const instance_data *instance) {
    vec3 x = abs3(instance->x.xyz), y = abs3(instance->y.xyz), z = abs3(instance->z.xyz);
    vec3 centre = point_to_world(instance, 0.5f * (own.low + own.high).xyz);
    vec3 reach = combine(x, y, z, 0.5f * (own.high - own.low).xyz);
    vec3 extent = extent_in_world(instance, max3(-own.low.xyz, own.high.xyz));
    return padded_box(centre - reach, centre + reach, 2 * largest(extent));
}

static box transformed_subtree_box(const binary_node *nodes, uint32_t index, const instance_data *instance,
                                   int levels) {
    const binary_node *node = &nodes[index];
    if (node->is_leaf || levels == 0) return transformed_box(node_box(node), instance);
    return box_union(transformed_subtree_box(nodes, node->first, instance, levels - 1),
                     transformed_subtree_box(nodes, node->first + 1, instance, levels - 1));
}

typedef struct placed_meshes {
    const staged_scene *staged;
    const scene_trees *trees;
} placed_meshes;

static box instance_box(const void *context, uint32_t item) {
    const placed_meshes *placed = context;
    const instance_data *instance = &placed->staged->instances.items[item + 1];
    const shape_data *shape = staged_shape(placed->staged, instance);
    const wide_forest *own =
        instance->mesh < placed->staged->rigid.meshes ? &placed->trees->rigid : &placed->trees->deforming;
    if (!shape) return transformed_subtree_box(own->binary.nodes, instance->mesh, instance, BOUNDING_LEVELS);
    vec4 reach = shape->half_size + SHAPE_MARGIN;
    return transformed_box((box){-reach, reach}, instance);
}

static bool build_anew(binary_build_desc desc, bool splits_triangles, scene_trees *trees) {
    scene_trees_free(trees);
    uint8_t *budgets = splits_triangles ? split_budgets(desc.staged, desc.threads) : NULL;
    desc.tree_count = (uint32_t)desc.staged->rigid.meshes;
    desc.budgets = budgets;
    bool built = (budgets || !splits_triangles) && wide_forest_build(&desc, &trees->rigid);
    free(budgets);
    trees->built_triangles += desc.staged->rigid.triangles;
    return built;
}

static bool reuse_or_build(binary_build_desc desc, const tree_contents *wanted, scene_trees *trees) {
    if (tree_contents_are_equal(&trees->rigid_contents, wanted)) return true;
    binary_forest reused;
    if (!trees->rigid_contents.triangles ||
        !binary_forest_reuse(&trees->rigid.binary, &trees->rigid_contents, desc.staged, wanted, &reused))
        return build_anew(desc, false, trees);
    wide_forest_free(&trees->rigid);
    trees->rigid.binary = reused;
    return wide_forest_collapse(&trees->rigid, desc.threads);
}

static bool build_rigid(binary_build_desc desc, bool splits_triangles, scene_trees *trees) {
    const staged_scene *staged = desc.staged;
    if (digests_match(trees->rigid_digest, staged->digests.rigid)) return true;
    tree_contents wanted = {0};
    bool built = staged->is_edited
                     ? tree_contents_list(staged, desc.threads, &wanted) && reuse_or_build(desc, &wanted, trees)
                     : build_anew(desc, splits_triangles, trees);
    tree_contents_free(&trees->rigid_contents);
    trees->rigid_contents = wanted;
    trees->rigid_digest = built ? staged->digests.rigid : 0;
    return built;
}

static bool build_deforming(binary_build_desc desc, scene_trees *trees) {
    triangle_range *ranges = array_copy(desc.trees, desc.tree_count, sizeof *ranges);
    for (size_t i = 0; ranges && i < desc.staged->rigid.meshes; i++) ranges[i].count = 0;
    desc.trees = ranges;
    bool built = ranges && wide_forest_build(&desc, &trees->deforming);
    free(ranges);
    return built;
}

bool scene_trees_build(const staged_scene *staged, sah_params leaves, bool splits_triangles, uint32_t threads,
                       scene_trees *trees) {
    binary_build_desc meshes = {
        staged->meshes.items, (uint32_t)staged->meshes.count, box_of_triangle, staged, leaves, threads,
        .staged = staged};
    trees->built_triangles = 0;
    for (size_t i = staged->rigid.meshes; i < staged->meshes.count; i++)
        trees->built_triangles += staged->meshes.items[i].count;
    if (!build_rigid(meshes, splits_triangles, trees) || !build_deforming(meshes, trees)) return false;
    placed_meshes placed = {staged, trees};
    triangle_range all = {0, (uint32_t)staged->instances.count - 1};
    binary_build_desc instances = {&all, 1, instance_box, &placed, {.largest = 1, .batch = 1}, .threads = threads};
    return wide_forest_build(&instances, &trees->instances);
}

void scene_trees_trim(scene_trees *trees) {
    if (trees->rigid_digest == 0) {
        wide_forest_free(&trees->rigid);
        tree_contents_free(&trees->rigid_contents);
    }
    wide_forest_free(&trees->deforming);
    wide_forest_free(&trees->instances);
}

void scene_trees_free(scene_trees *trees) {
    trees->rigid_digest = 0;
    scene_trees_trim(trees);
}
