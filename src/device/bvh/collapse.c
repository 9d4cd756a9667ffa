/* The bottom-up pass that chooses each wide node's children. */
#include "device/bvh/collapse.h"

#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>

typedef struct wide_plan {
    wide_size size; /* if the node becomes a wide one */
    /* One nibble for each number of child slots, 1 to 8, that this node may fill: how many go to its left child, or 0
     * if the node is better off as one wide node. */
    uint32_t shares;
} wide_plan;

/* The lowest cost at which a subtree fills at most 1 to 7 child slots of a wide node, indexed by that number. */
typedef struct slot_costs {
    float costs[BVH_WIDTH];
    uint32_t nodes[BVH_WIDTH], depths[BVH_WIDTH], items;
} slot_costs;

typedef struct subtree_task {
    uint32_t node;
    slot_costs slot_costs;
} subtree_task;

typedef struct planner {
    wide_forest *forest;
    ARRAY(subtree_task) tasks; /* from left to right */
    const subtree_task *next_task;
} planner;

/* Inner nodes are numbered by their pair of children. */
static wide_plan *plan_of(const wide_forest *forest, const binary_node *inner) {
    return &forest->plans[(inner->first - forest->binary.root_count) / 2];
}

/* The cheapest division of some slots between an inner node's two children. */
typedef struct slot_split {
    float cost;
    uint32_t left_slots, nodes, depth;
} slot_split;

static inline slot_split best_slot_split(const slot_costs *left, const slot_costs *right, uint32_t slots) {
    float least = INFINITY;
    uint32_t best = 1;
    UNROLL for (uint32_t taken = 1; taken < slots; taken++) {
        float cost = left->costs[taken] + right->costs[slots - taken];
        best = cost < least ? taken : best;
        least = k_min(cost, least);
    }
    return (slot_split){least, best, left->nodes[best] + right->nodes[slots - best],
                        MAX(left->depths[best], right->depths[slots - best])};
}

static slot_costs plan_node(const wide_forest *forest, const binary_node *node, const slot_costs *left,
                            const slot_costs *right) {
    slot_split all = best_slot_split(left, right, BVH_WIDTH);
    slot_split alone = {box_half_area(node_box(node)) + all.cost, 0, all.nodes + 1, all.depth + 1};
    slot_costs both = {.items = left->items + right->items};
    wide_plan plan = {{alone.nodes, both.items, alone.depth}, all.left_slots << 4 * (BVH_WIDTH - 1)};
    UNROLL for (uint32_t slots = 1; slots < BVH_WIDTH; slots++) {
        slot_split shared = slots > 1 ? best_slot_split(left, right, slots) : alone;
        slot_split best = shared.cost < alone.cost ? shared : alone;
        both.costs[slots] = best.cost, both.nodes[slots] = best.nodes, both.depths[slots] = best.depth;
        plan.shares |= best.left_slots << 4 * (slots - 1);
    }
    *plan_of(forest, node) = plan;
    return both;
}

static slot_costs plan_subtree(const wide_forest *forest, uint32_t index) {
    const binary_node *node = &forest->binary.nodes[index];
    if (node->is_leaf) return (slot_costs){.items = node->count};
    slot_costs left = plan_subtree(forest, node->first), right = plan_subtree(forest, node->first + 1);
    return plan_node(forest, node, &left, &right);
}

static bool list_tasks(planner *p, uint32_t index) {
    const binary_node *node = &p->forest->binary.nodes[index];
    if (node->count <= p->forest->binary.task_item_limit) return ARRAY_PUSH(p->tasks, (subtree_task){.node = index});
    return list_tasks(p, node->first) && list_tasks(p, node->first + 1);
}

static void plan_task(void *context, size_t index) {
    const planner *p = context;
    p->tasks.items[index].slot_costs = plan_subtree(p->forest, p->tasks.items[index].node);
}

static slot_costs plan_top(planner *p, uint32_t index) {
    const binary_node *node = &p->forest->binary.nodes[index];
    if (node->count <= p->forest->binary.task_item_limit) return p->next_task++->slot_costs;
    slot_costs left = plan_top(p, node->first), right = plan_top(p, node->first + 1);
    return plan_node(p->forest, node, &left, &right);
}

bool wide_forest_build(const binary_build_desc *desc, wide_forest *forest) {
    *forest = (wide_forest){0};
    return binary_forest_build(desc, &forest->binary) && wide_forest_collapse(forest, desc->threads);
}

bool wide_forest_collapse(wide_forest *forest, uint32_t threads) {
    forest->plans = array_aligned(forest->binary.node_count / 2, sizeof *forest->plans);
    planner p = {.forest = forest};
    bool has_memory = forest->plans;
    for (uint32_t root = 0; has_memory && root < forest->binary.root_count; root++) has_memory = list_tasks(&p, root);
    if (has_memory) {
        parallel_for(threads, p.tasks.count, plan_task, &p);
        p.next_task = p.tasks.items;
        for (uint32_t root = 0; root < forest->binary.root_count; root++) plan_top(&p, root);
    }
    free(p.tasks.items);
    return has_memory;
}

void wide_forest_free(wide_forest *forest) {
    binary_forest_free(&forest->binary);
    free(forest->plans);
    forest->plans = NULL;
}

static int fill_slots(const wide_forest *forest, uint32_t index, uint32_t slots, uint32_t *children) {
    const binary_node *node = &forest->binary.nodes[index];
    uint32_t left_slots = node->is_leaf ? 0 : plan_of(forest, node)->shares >> 4 * (slots - 1) & 15;
    if (left_slots == 0) {
        *children = index;
        return 1;
    }
    int count = fill_slots(forest, node->first, left_slots, children);
    return count + fill_slots(forest, node->first + 1, slots - left_slots, children + count);
}

int wide_children(const wide_forest *forest, uint32_t node, uint32_t children[BVH_WIDTH]) {
    return fill_slots(forest, node, BVH_WIDTH, children);
}

wide_size wide_tree_size(const wide_forest *forest, uint32_t node) {
    const binary_node *root = &forest->binary.nodes[node];
    if (!root->is_leaf) return plan_of(forest, root)->size;
    return root->count > 0 ? (wide_size){1, root->count, 1} : (wide_size){0};
}

wide_size wide_forest_size(const wide_forest *forest) {
    wide_size total = {0};
    for (uint32_t root = 0; root < forest->binary.root_count; root++) {
        wide_size size = wide_tree_size(forest, root);
        total = (wide_size){total.nodes + size.nodes, total.items + size.items, MAX(total.depth, size.depth)};
    }
    return total;
}
