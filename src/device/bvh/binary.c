/* Builds binary BVHs: the top levels in parallel passes, and the subtrees below as tasks. */
#include "device/bvh/binary.h"

#include "base/parallel.h"
#include "device/bvh/spatial_split.h"
#include "kernel/geometry/ray.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    TASKS_PER_THREAD = 32, /* a minimum, for load balance */
    NODES_PER_BLOCK = 256,
};

/* A spatial split is used only if its SAH cost is below this share of the object split's. A smaller gain is not worth
 * the memory. */
#define SPATIAL_COST_LIMIT 0.95f

typedef struct subtree {
    span span;
    uint32_t node, depth;
} subtree;

typedef ARRAY(subtree) subtree_list;

typedef struct builder {
    const binary_build_desc *desc;
    binary_forest *forest;
    box *items;
    size_t item_count;
    const size_t *starts; /* each tree's offset in `items`; the last entry is the end */
    atomic_uint node_count;
    subtree_list level, tasks;
    size_t level_items;
    subtree *fresh; /* new subtrees: first the roots, then the children of a level */
} builder;

/* Each thread allocates nodes in blocks, so that threads share neither a counter nor a cache line. */
typedef struct node_block {
    uint32_t next, end;
    uint32_t unclaimed; /* an upper bound on the nodes still needed */
} node_block;

static uint32_t take_pair(builder *b, node_block *block) {
    if (block->next == block->end) {
        uint32_t size = MIN(NODES_PER_BLOCK, block->unclaimed);
        block->next = atomic_fetch_add_explicit(&b->node_count, size, memory_order_relaxed);
        block->end = block->next + size;
        block->unclaimed -= size;
    }
    block->next += 2;
    return block->next - 2;
}

static uint32_t capacity_of(const span *whole) { return whole->count + whole->spare; }

/* Splits the subtree's items in two. Returns false if a leaf is cheaper. */
static bool divide(const builder *b, const subtree *tree, uint32_t threads, span halves[2]) {
    const sah_params *leaves = &b->desc->leaves;
    const span *whole = &tree->span;
    if (whole->count <= 1) return false;

    split_plane chosen = best_object_split(whole, leaves, threads), spatial = {.cost = INFINITY};
    if (whole->spare > 0 && has_large_items(whole))
        spatial = best_spatial_split(b->desc->staged, whole, leaves, threads);
    bool is_spatial = spatial.cost < SPATIAL_COST_LIMIT * chosen.cost;
    if (is_spatial) chosen = spatial;
    float split_cost = chosen.cost + box_half_area(whole->bounds) * leaves->split_cost * (float)leaves->batch;
    if (whole->count <= leaves->largest && leaf_cost(leaves, whole) <= split_cost) return false;

    bool may_split = chosen.cost < INFINITY && tree->depth + highest_bit(capacity_of(whole)) + 2 < BVH_MAX_DEPTH;
    span grown;
    if (may_split && is_spatial) grown = split_items(b->desc->staged, whole, chosen, threads), whole = &grown;
    if (may_split) span_partition(whole, chosen.axis, chosen.boundary, threads, halves);
    if (!may_split || halves[0].count == 0 || halves[1].count == 0) span_halve(whole, threads, halves);
    span_make_room(halves);
    return true;
}

/* Writes the subtree's root node. Returns false if it is a leaf. */
static bool split(builder *b, const subtree *tree, uint32_t threads, node_block *block, subtree children[2]) {
    const span *whole = &tree->span;
    span halves[2];
    bool is_leaf = !divide(b, tree, threads, halves);
    uint32_t first = is_leaf ? (uint32_t)(whole->items - b->items) : take_pair(b, block);
    vec4 low = whole->bounds.low, high = whole->bounds.high;
    b->forest->nodes[tree->node] =
        (binary_node){{low.x, low.y, low.z}, first, {high.x, high.y, high.z}, whole->count, is_leaf};
    if (is_leaf)
        for (uint32_t i = 0; i < whole->count; i++) b->forest->order[first + i] = item_number(&whole->items[i]);
    else
        for (uint32_t i = 0; i < 2; i++) children[i] = (subtree){halves[i], first + i, tree->depth + 1};
    return !is_leaf;
}

static void finish_subtree(builder *b, const subtree *tree, node_block *block) {
    subtree children[2];
    if (!split(b, tree, 1, block, children)) return;
    finish_subtree(b, &children[0], block);
    finish_subtree(b, &children[1], block);
}

static void build_task(void *context, size_t index) {
    builder *b = context;
    const subtree *tree = &b->tasks.items[index];
    finish_subtree(b, tree, &(node_block){.unclaimed = 2 * (MAX(capacity_of(&tree->span), 1) - 1)});
}

static void split_in_level(void *context, size_t index) {
    builder *b = context;
    const subtree *tree = &b->level.items[index];
    uint32_t threads = thread_share(b->desc->threads, tree->span.count, b->level_items);
    split(b, tree, threads, &(node_block){.unclaimed = 2}, &b->fresh[2 * index]);
}

typedef struct gathering {
    const binary_build_desc *desc;
    triangle_range range;
    box *items;
} gathering;

static void gather_slice(void *context, size_t slice) {
    const gathering *g = context;
    const binary_build_desc *desc = g->desc;
    for (uint32_t i = slice_start(g->range.count, slice), end = slice_start(g->range.count, slice + 1); i < end; i++) {
        uint32_t number = g->range.first + i;
        g->items[i] =
            item_from(desc->item_box(desc->context, number), number, desc->budgets ? desc->budgets[number] : 0);
    }
}

static void init_root(void *context, size_t tree) {
    builder *b = context;
    triangle_range range = b->desc->trees[tree];
    box *items = b->items + b->starts[tree];
    uint32_t threads = thread_share(b->desc->threads, range.count, b->item_count);
    parallel_for(threads, slice_count(range.count), gather_slice, &(gathering){b->desc, range, items});
    b->fresh[tree] = (subtree){span_of(items, range.count, threads), (uint32_t)tree, 0};
}

/* Large subtrees form the next level, and the others become tasks. */
static bool sort_fresh_subtrees(builder *b, size_t count, size_t limit) {
    b->level.count = b->level_items = 0;
    for (const subtree *tree = b->fresh; tree < b->fresh + count; tree++) {
        subtree_list *list = tree->span.count > limit ? &b->level : &b->tasks;
        if (!ARRAY_PUSH(*list, *tree)) return false;
        if (list == &b->level) b->level_items += tree->span.count;
    }
    return true;
}

static bool build_trees(builder *b) {
    const binary_build_desc *desc = b->desc;
    size_t limit = b->forest->task_item_limit;
    b->fresh = array_zeroed(desc->tree_count + 2 * (b->starts[desc->tree_count] / limit), sizeof *b->fresh);
    if (!b->fresh) return false;
    parallel_for(desc->threads, desc->tree_count, init_root, b);
    for (size_t count = desc->tree_count; count > 0; count = 2 * b->level.count) {
        if (!sort_fresh_subtrees(b, count, limit)) return false;
        parallel_for(desc->threads, b->level.count, split_in_level, b);
    }
    parallel_for(desc->threads, b->tasks.count, build_task, b);
    return true;
}

static size_t *tree_starts(const binary_build_desc *desc) {
    size_t *starts = array_zeroed(desc->tree_count + 1, sizeof *starts);
    for (uint32_t tree = 0; starts && tree < desc->tree_count; tree++) {
        triangle_range range = desc->trees[tree];
        size_t room = range.count;
        for (size_t i = 0; desc->budgets && i < range.count; i++) room += desc->budgets[range.first + i];
        starts[tree + 1] = starts[tree] + room;
    }
    return starts;
}

bool binary_forest_build(const binary_build_desc *desc, binary_forest *forest) {
    size_t items = 0;
    for (uint32_t tree = 0; tree < desc->tree_count; tree++) items += desc->trees[tree].count;
    size_t *starts = tree_starts(desc), room = starts ? starts[desc->tree_count] : 0;
    *forest = (binary_forest){
        .nodes = array_aligned(2 * room + desc->tree_count, sizeof *forest->nodes), /* untouched pages cost nothing */
        .root_count = desc->tree_count,
        .order = array_aligned(room, sizeof *forest->order),
        .task_item_limit = MAX(items / thread_count(desc->threads) / TASKS_PER_THREAD, MIN_SLICE_ITEMS),
    };
    builder b = {desc, forest, array_aligned(room, sizeof *b.items), items, starts, .node_count = desc->tree_count};
    bool has_memory = starts && forest->nodes && forest->order && b.items && build_trees(&b);
    forest->node_count = b.node_count;
    free(starts);
    free(b.items);
    free(b.level.items);
    free(b.tasks.items);
    free(b.fresh);
    return has_memory;
}

void binary_forest_free(binary_forest *forest) {
    free(forest->nodes);
    free(forest->order);
    *forest = (binary_forest){0};
}
