/* Binned SAH: bins along each axis of a node, and the plane between them with the lowest surface area heuristic (Wald,
 * "On Fast Construction of SAH-based Bounding Volume Hierarchies", 2007). */
#ifndef DEVICE_BVH_BINS_H
#define DEVICE_BVH_BINS_H

#include "device/bvh/object_split.h"

enum { MAX_BINS = 16 };

typedef int ivec3 __attribute__((ext_vector_type(3)));

/* Maps a centroid to a bin on each axis. */
typedef struct binning {
    vec4 start, scale;
    int count;
} binning;

static inline binning binning_over(box centres, uint32_t items) {
    int count = (int)MIN(MAX_BINS, 4 + items / 4);
    return (binning){centres.low, 0.999f * (float)count / max4(centres.high - centres.low, splat4(1e-30f)), count};
}

static inline ivec3 bin_at(const binning *grid, vec4 centre) {
    return __builtin_convertvector(((centre - grid->start) * grid->scale).xyz, ivec3);
}

static inline float boundary_of(const binning *grid, int axis, int bin) {
    return grid->start[axis] + (float)bin / grid->scale[axis];
}

/* A box as its low corner and its high corner negated, so that a union is one minimum. */
typedef float packed_box __attribute__((ext_vector_type(8)));

typedef struct bins {
    packed_box bounds[MAX_BINS][3];
    int counts[MAX_BINS][4];  /* items that end in each bin, by axis */
    int entries[MAX_BINS][4]; /* items that start in each bin; only for spatial splits */
} bins;

static inline void packed_box_grow(packed_box *whole, packed_box part) {
    packed_box both = *whole;
    UNROLL for (int lane = 0; lane < 8; lane++) both[lane] = k_min(part[lane], both[lane]);
    *whole = both;
}

static inline void grow_bin(bins *filled, int bin, int axis, box part) {
    packed_box_grow(&filled->bounds[bin][axis], __builtin_shufflevector(part.low, -part.high, 0, 1, 2, 3, 4, 5, 6, 7));
}

static inline ivec3 bin_whole_item(const binning *grid, const box *item, bins *filled) {
    box bounds = *item;
    ivec3 bin = bin_at(grid, bounds.low + bounds.high);
    UNROLL for (int axis = 0; axis < 3; axis++) {
        grow_bin(filled, bin[axis], axis, bounds);
        filled->counts[bin[axis]][axis]++;
    }
    return bin;
}

void clear_bins(const binning *grid, bins *filled);

typedef void bin_function(const void *context, const binning *grid, const box *items, uint32_t count, bins *filled);

/* Clears the bins, and has `function` put in every item. */
void fill_bins(const binning *grid, const span *whole, bin_function *function, const void *context, uint32_t threads,
               bins *filled);

split_plane best_sah_plane(const binning *grid, const bins *filled, bool has_entries, const sah_params *leaves);

/* The cost of intersecting `counts` items. Small counts are rounded up to whole SIMD batches; for large ones that would
 * only add noise. */
static inline vec3 intersection_costs(const sah_params *leaves, ivec3 counts) {
    int batch = (int)leaves->batch;
    return __builtin_convertvector(counts + (-counts & (batch - 1) & (counts <= 4 * batch)), vec3);
}

#endif
