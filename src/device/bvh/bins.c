/* Filling SAH bins in parallel, and the sweep that finds the best plane. */
#include "device/bvh/bins.h"

#include "base/os/thread.h"
#include "base/parallel.h"

#include <math.h>

#define EMPTY_PACKED_BOX ((packed_box)INFINITY)

void clear_bins(const binning *grid, bins *filled) {
    for (int bin = 0; bin < grid->count; bin++) {
        UNROLL for (int axis = 0; axis < 3; axis++) filled->bounds[bin][axis] = EMPTY_PACKED_BOX;
        UNROLL for (int lane = 0; lane < 4; lane++) filled->counts[bin][lane] = filled->entries[bin][lane] = 0;
    }
}

typedef struct sliced_binning {
    const binning *grid;
    const span *whole;
    bin_function *function;
    const void *context;
    bins *total;
    os_mutex lock;
} sliced_binning;

static void bin_slice(void *context, size_t slice) {
    sliced_binning *pass = context;
    uint32_t start = slice_start(pass->whole->count, slice), end = slice_start(pass->whole->count, slice + 1);
    bins part, *total = pass->total;
    clear_bins(pass->grid, &part);
    pass->function(pass->context, pass->grid, pass->whole->items + start, end - start, &part);
    mutex_lock(&pass->lock);
    for (int bin = 0; bin < pass->grid->count; bin++) {
        for (int axis = 0; axis < 3; axis++) {
            packed_box_grow(&total->bounds[bin][axis], part.bounds[bin][axis]);
            total->counts[bin][axis] += part.counts[bin][axis];
            total->entries[bin][axis] += part.entries[bin][axis];
        }
    }
    mutex_unlock(&pass->lock);
}

void fill_bins(const binning *grid, const span *whole, bin_function *function, const void *context, uint32_t threads,
               bins *filled) {
    clear_bins(grid, filled);
    if (threads == 1)
        function(context, grid, whole->items, whole->count, filled);
    else
        parallel_for(threads, slice_count(whole->count), bin_slice,
                     &(sliced_binning){grid, whole, function, context, filled, MUTEX_INITIALIZER});
}

/* The union of the bins on one side of a plane, for all three axes at once. */
typedef struct sweep {
    packed_box bounds[3];
    ivec3 counts;
} sweep;

#define EMPTY_SWEEP ((sweep){{EMPTY_PACKED_BOX, EMPTY_PACKED_BOX, EMPTY_PACKED_BOX}, 0})

/* Adds a bin to one side. Returns that side's SAH cost as a leaf, or infinity while it is empty. */
static inline vec3 sweep_on(sweep *side, const packed_box bounds[3], const int counts[4], const sah_params *leaves) {
    vec4 size[3]; /* negated */
    UNROLL for (int axis = 0; axis < 3; axis++) {
        packed_box_grow(&side->bounds[axis], bounds[axis]);
        size[axis] = side->bounds[axis].lo + side->bounds[axis].hi;
    }
    side->counts += (ivec3){counts[0], counts[1], counts[2]};
    vec3 x = v3(size[0].x, size[1].x, size[2].x), y = v3(size[0].y, size[1].y, size[2].y),
         z = v3(size[0].z, size[1].z, size[2].z);
    return (x * (y + z) + y * z) * intersection_costs(leaves, __builtin_elementwise_max(side->counts, (ivec3)1));
}

split_plane best_sah_plane(const binning *grid, const bins *filled, bool has_entries, const sah_params *leaves) {
    const int(*entries)[4] = has_entries ? filled->entries : filled->counts;
    vec3 second_costs[MAX_BINS], least = INFINITY;
    sweep first = EMPTY_SWEEP, second = EMPTY_SWEEP;
    for (int bin = grid->count - 1; bin > 0; bin--)
        second_costs[bin] = sweep_on(&second, filled->bounds[bin], filled->counts[bin], leaves);
    ivec3 best = 0;
    for (int bin = 1; bin < grid->count; bin++) {
        vec3 costs = sweep_on(&first, filled->bounds[bin - 1], entries[bin - 1], leaves) + second_costs[bin];
        best = __builtin_elementwise_max(best, (costs < least) & bin);
        least = min3(costs, least);
    }
    int axis = least.x <= k_min(least.y, least.z) ? 0 : (least.y <= least.z ? 1 : 2);
    return (split_plane){least[axis], axis, boundary_of(grid, axis, best[axis])};
}
