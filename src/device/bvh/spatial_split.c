/* Clips triangles to find a node's best spatial split, and applies it. */
#include "device/bvh/spatial_split.h"

#include "base/parallel.h"
#include "device/bvh/bins.h"
#include "device/bvh/leaf_triangle.h"

#include <math.h>

/* Clipped pieces get this many times a whole triangle's padding, for the rounding of their new vertices. */
#define PIECE_PADDING 1.5f

/* A triangle with its corners in order along one axis. */
typedef struct sorted_triangle {
    vec3 corners[3];
    float heights[3], extent;
} sorted_triangle;

static sorted_triangle sorted_along(const leaf_triangle *t, int axis) {
    const vec3 corners[3] = {t->a, t->b, t->c};
    float a = t->a[axis], b = t->b[axis], c = t->c[axis];
    const float heights[3] = {a, b, c};
    const int ranks[3] = {(a > b) + (a > c), (b >= a) + (b > c), (c >= a) + (c >= b)};
    sorted_triangle sorted = {.extent = PIECE_PADDING * triangle_extent(t)};
    for (int i = 0; i < 3; i++) sorted.corners[ranks[i]] = corners[i], sorted.heights[ranks[i]] = heights[i];
    return sorted;
}

static inline vec3 edge_at(const sorted_triangle *t, int from, int to, float height) {
    float along = (height - t->heights[from]) / (t->heights[to] - t->heights[from]);
    return t->corners[from] + along * (t->corners[to] - t->corners[from]);
}

/* Clips the triangle within `whole` at a plane, and bounds the piece on each side. Returns false unless there are two
 * pieces. */
static inline bool split_box(const sorted_triangle *t, box whole, float height, box pieces[2]) {
    if (height <= t->heights[0] || height >= t->heights[2]) return false;
    int middle_side = t->heights[1] >= height;
    vec3 first = edge_at(t, 0, 2, height), second = edge_at(t, !middle_side, 2 - middle_side, height);
    vec3 gap = 0;
    UNROLL for (int side = 0; side < 2; side++) {
        vec3 end = t->corners[2 * side], middle = side == middle_side ? t->corners[1] : end;
        box piece = padded_box(min3(min3(first, second), min3(end, middle)),
                               max3(max3(first, second), max3(end, middle)), t->extent);
        pieces[side] = (box){max4(piece.low, whole.low), min4(piece.high, whole.high)};
        gap = max3(gap, (pieces[side].low - pieces[side].high).xyz);
    }
    return largest(gap) == 0;
}

static void bin_pieces(const staged_scene *staged, const binning *grid, const box *item, bins *filled) {
    leaf_triangle t = leaf_triangle_of(staged, item_number(item));
    ivec3 firsts = bin_at(grid, 2 * item->low), lasts = bin_at(grid, 2 * item->high);
    for (int axis = 0; axis < 3; axis++) {
        box rest = *item, pieces[2];
        int bin = firsts[axis];
        filled->entries[bin][axis]++;
        if (bin < lasts[axis]) {
            sorted_triangle sorted = sorted_along(&t, axis);
            for (int next = bin + 1; next <= lasts[axis]; next++) {
                if (!split_box(&sorted, rest, boundary_of(grid, axis, next) / 2, pieces)) continue;
                grow_bin(filled, next - 1, axis, pieces[0]);
                rest = pieces[1];
                bin = next;
            }
        }
        grow_bin(filled, bin, axis, rest);
        filled->counts[bin][axis]++;
    }
}

static void bin_in_space(const void *staged, const binning *grid, const box *items, uint32_t count, bins *filled) {
    for (const box *item = items; item < items + count; item++) {
        if (item_split_budget(item) > 0) {
            bin_pieces(staged, grid, item, filled);
            continue;
        }
        ivec3 bin = bin_whole_item(grid, item, filled);
        UNROLL for (int axis = 0; axis < 3; axis++) filled->entries[bin[axis]][axis]++;
    }
}

split_plane best_spatial_split(const staged_scene *staged, const span *whole, const sah_params *leaves,
                               uint32_t threads) {
    binning grid = binning_over((box){2 * whole->bounds.low, 2 * whole->bounds.high}, whole->count);
    bins filled;
    fill_bins(&grid, whole, bin_in_space, staged, threads, &filled);
    return best_sah_plane(&grid, &filled, true, leaves);
}

typedef struct splitting {
    const staged_scene *staged;
    const span *whole;
    int axis;
    float height;
    bool only_counts;
    uint32_t added[MAX_SLICES]; /* items added by each slice; then their exclusive prefix sum */
} splitting;

/* The two pieces divide the remaining split budget by their sizes. */
static bool split_item(const splitting *s, const box *item, box pieces[2]) {
    uint32_t number = item_number(item), split_budget = item_split_budget(item);
    if (split_budget == 0 || item->low[s->axis] >= s->height || item->high[s->axis] <= s->height) return false;
    leaf_triangle t = leaf_triangle_of(s->staged, number);
    sorted_triangle sorted = sorted_along(&t, s->axis);
    if (!split_box(&sorted, *item, s->height, pieces)) return false;
    float first = sqrtf(box_half_area(pieces[0])), second = sqrtf(box_half_area(pieces[1]));
    uint32_t share = MIN((uint32_t)((float)split_budget * first / k_max(first + second, 1e-30f)), split_budget - 1);
    pieces[0] = item_from(pieces[0], number, share);
    pieces[1] = item_from(pieces[1], number, split_budget - 1 - share);
    return true;
}

static void split_in_slice(void *context, size_t slice) {
    splitting *s = context;
    box *items = s->whole->items, pieces[2];
    uint32_t count = s->whole->count, added = s->added[slice];
    for (uint32_t i = slice_start(count, slice), end = slice_start(count, slice + 1); i < end; i++) {
        if (!split_item(s, &items[i], pieces)) continue;
        if (!s->only_counts) items[i] = pieces[0], items[count + added] = pieces[1];
        added++;
    }
    s->added[slice] = added;
}

span split_items(const staged_scene *staged, const span *whole, split_plane chosen, uint32_t threads) {
    splitting s = {staged, whole, chosen.axis, chosen.boundary / 2, .only_counts = true};
    uint32_t slices = slice_count(whole->count);
    parallel_for(threads, slices - 1, split_in_slice, &s);
    for (uint32_t slice = 0, before = 0; slice < slices; slice++) {
        uint32_t own = s.added[slice];
        s.added[slice] = before;
        before += own;
    }
    s.only_counts = false;
    parallel_for(threads, slices, split_in_slice, &s);
    span grown = *whole;
    grown.count += s.added[slices - 1];
    grown.spare -= s.added[slices - 1];
    return grown;
}
