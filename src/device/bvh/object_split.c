/* Bins a node's items, or a sample of them, to find its best object split. */
#include "device/bvh/object_split.h"

#include "device/bvh/bins.h"

enum { SAMPLE_SIZE = 2048 };

float leaf_cost(const sah_params *leaves, const span *whole) {
    return box_half_area(whole->bounds) * intersection_costs(leaves, (int)whole->count).x;
}

bool has_large_items(const span *whole) {
    return largest(whole->largest_size.xyz) * MAX_BINS > largest((whole->bounds.high - whole->bounds.low).xyz);
}

static void bin_items(const void *context, const binning *grid, const box *items, uint32_t count, bins *filled) {
    (void)context;
    binning own = *grid; /* a local copy, which stores to the bins cannot alias */
    for (const box *item = items; item < items + count; item++) bin_whole_item(&own, item, filled);
}

/* Among many small items, a sample finds as good a split. Returns false if the items are few or large, or if the sample
 * missed outliers. */
static bool bin_sample(const binning *grid, const span *whole, bins *filled) {
    if (whole->count < 2 * SAMPLE_SIZE || has_large_items(whole)) return false;
    clear_bins(grid, filled);
    box reached = EMPTY_BOX;
    for (uint32_t i = 0; i < SAMPLE_SIZE; i++) {
        const box *item = &whole->items[sampled_index(i, whole->count)];
        bin_whole_item(grid, item, filled);
        reached = box_union(reached, *item);
    }
    return box_half_area(reached) > 0.9f * box_half_area(whole->bounds);
}

split_plane best_object_split(const span *whole, const sah_params *leaves, uint32_t threads) {
    binning grid = binning_over(whole->centres, whole->count);
    bins filled;
    if (!bin_sample(&grid, whole, &filled)) fill_bins(&grid, whole, bin_items, NULL, threads, &filled);
    return best_sah_plane(&grid, &filled, false, leaves);
}
