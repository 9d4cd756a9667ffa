/* Lays out the top of each tree on one thread, and the subtrees below in parallel. */
#include "device/bvh/layout.h"

#include "base/parallel.h"

#include <stdlib.h>

typedef struct layout_state {
    const layout_desc *desc;
    ARRAY(wide_place) tasks;
} layout_state;

static void lay_out_subtree(const layout_desc *desc, wide_place place) {
    wide_place below[BVH_WIDTH];
    for (int i = 0, count = desc->lay_out(desc->context, place, below); i < count; i++) lay_out_subtree(desc, below[i]);
}

static void lay_out_task(void *context, size_t index) {
    const layout_state *state = context;
    lay_out_subtree(state->desc, state->tasks.items[index]);
}

static bool lay_out_top(layout_state *state, wide_place place) {
    const layout_desc *desc = state->desc;
    const binary_forest *binary = &desc->forest->binary;
    if (binary->nodes[place.source].count <= binary->task_item_limit) return ARRAY_PUSH(state->tasks, place);
    wide_place below[BVH_WIDTH];
    for (int i = 0, count = desc->lay_out(desc->context, place, below); i < count; i++)
        if (!lay_out_top(state, below[i])) return false;
    return true;
}

bool wide_forest_lay_out(const layout_desc *desc, uint32_t *roots) {
    layout_state state = {.desc = desc};
    bool has_memory = true;
    for (uint32_t root = 0, node = desc->before.nodes, item = desc->before.items;
         has_memory && root < desc->forest->binary.root_count; root++) {
        wide_size size = wide_tree_size(desc->forest, root);
        if (size.nodes > 0) roots[root] = node;
        has_memory = size.nodes == 0 || lay_out_top(&state, (wide_place){root, node, node + 1, item});
        node += size.nodes;
        item += size.items;
    }
    if (has_memory) parallel_for(desc->threads, state.tasks.count, lay_out_task, &state);
    free(state.tasks.items);
    return has_memory;
}
