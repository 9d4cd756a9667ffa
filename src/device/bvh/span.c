/* Measuring and partitioning a span in place, in parallel slices. */
#include "device/bvh/span.h"

#include "base/os/thread.h"
#include "base/parallel.h"

#include <string.h>

typedef struct sliced_pass {
    box *items;
    uint32_t count;
    int axis;
    float boundary;
    os_mutex lock;
    span found[2];
    uint32_t firsts[MAX_SLICES]; /* per slice: how many items of the first half are now at its front */
} sliced_pass;

static inline span measure_span(box *items, uint32_t count) {
    span found = {EMPTY_BOX, EMPTY_BOX, 0, items, count, 0};
    for (const box *item = items; item < items + count; item++) {
        found.bounds = box_union(found.bounds, *item);
        found.centres = box_union(found.centres, (box){item->low + item->high, item->low + item->high});
        found.largest_size = max4(found.largest_size, item->high - item->low);
        found.spare += item_split_budget(item);
    }
    return found;
}

static void merge_result(sliced_pass *pass, int half, span part) {
    mutex_lock(&pass->lock);
    span *found = &pass->found[half];
    found->bounds = box_union(found->bounds, part.bounds);
    found->centres = box_union(found->centres, part.centres);
    found->largest_size = max4(found->largest_size, part.largest_size);
    found->count += part.count;
    found->spare += part.spare;
    mutex_unlock(&pass->lock);
}

static sliced_pass pass_over(box *items, uint32_t count) {
    return (sliced_pass){.items = items,
                         .count = count,
                         .lock = MUTEX_INITIALIZER,
                         .found = {measure_span(items, 0), measure_span(items, 0)}};
}

static void measure_slice(void *context, size_t slice) {
    sliced_pass *pass = context;
    uint32_t start = slice_start(pass->count, slice);
    merge_result(pass, 0, measure_span(pass->items + start, slice_start(pass->count, slice + 1) - start));
}

span span_of(box *items, uint32_t count, uint32_t threads) {
    if (slice_count(count) == 1) return measure_span(items, count);
    sliced_pass pass = pass_over(items, count);
    parallel_for(threads, slice_count(count), measure_slice, &pass);
    return pass.found[0];
}

static inline void swap(box *a, box *b) {
    vec4 low = a->low, high = a->high;
    *a = *b;
    *b = (box){low, high};
}

/* A branchless partition: swapping every item is cheaper than a mispredicted branch. */
static void partition(box *items, uint32_t count, int axis, float boundary, span halves[2]) {
    uint32_t firsts = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float *low = (const float *)&items[i].low, *high = (const float *)&items[i].high;
        bool is_first = low[axis] + high[axis] < boundary;
        swap(&items[i], &items[firsts]);
        firsts += is_first;
    }
    halves[0] = measure_span(items, firsts);
    halves[1] = measure_span(items + firsts, count - firsts);
}

static void partition_slice(void *context, size_t slice) {
    sliced_pass *pass = context;
    uint32_t start = slice_start(pass->count, slice);
    span halves[2];
    partition(pass->items + start, slice_start(pass->count, slice + 1) - start, pass->axis, pass->boundary, halves);
    pass->firsts[slice] = halves[0].count;
    for (int half = 0; half < 2; half++) merge_result(pass, half, halves[half]);
}

/* The items of one half that a partitioned slice holds on the wrong side of the span's split point. */
typedef struct misplaced {
    uint32_t start, count;
} misplaced;

static misplaced misplaced_in(const sliced_pass *pass, size_t slice, int half) {
    uint32_t middle = pass->found[0].count, start = slice_start(pass->count, slice), turn = start + pass->firsts[slice];
    uint32_t from = half == 0 ? MAX(start, middle) : turn;
    uint32_t to = half == 0 ? turn : MIN(slice_start(pass->count, slice + 1), middle);
    return (misplaced){from, MAX(to, from) - from};
}

/* Swaps the nth misplaced item of the second half with the nth of the first. */
static void swap_misplaced(void *context, size_t slice) {
    const sliced_pass *pass = context;
    misplaced own = misplaced_in(pass, slice, 1);
    uint32_t earlier = 0;
    for (size_t i = 0; own.count > 0 && i < slice; i++) earlier += misplaced_in(pass, i, 1).count;
    for (size_t other = slice; own.count > 0; other++) {
        misplaced counterparts = misplaced_in(pass, other, 0);
        for (uint32_t i = earlier; i < counterparts.count && own.count > 0; i++, own.count--)
            swap(&pass->items[own.start++], &pass->items[counterparts.start + i]);
        earlier -= MIN(earlier, counterparts.count);
    }
}

static void partition_in_slices(const span *whole, int axis, float boundary, uint32_t threads, span halves[2]) {
    sliced_pass pass = pass_over(whole->items, whole->count);
    pass.axis = axis;
    pass.boundary = boundary;
    parallel_for(threads, slice_count(whole->count), partition_slice, &pass);
    parallel_for(threads, slice_count(whole->count), swap_misplaced, &pass);
    halves[0] = pass.found[0];
    halves[1] = pass.found[1];
    halves[1].items += halves[0].count;
}

void span_partition(const span *whole, int axis, float boundary, uint32_t threads, span halves[2]) {
    if (slice_count(whole->count) == 1)
        partition(whole->items, whole->count, axis, boundary, halves);
    else
        partition_in_slices(whole, axis, boundary, threads, halves);
}

void span_halve(const span *whole, uint32_t threads, span halves[2]) {
    uint32_t firsts = whole->count / 2;
    halves[0] = span_of(whole->items, firsts, threads);
    halves[1] = span_of(whole->items + firsts, whole->count - firsts, threads);
}

void span_make_room(span halves[2]) {
    if (halves[0].spare == 0) return;
    span *second = &halves[1];
    uint32_t moved = MIN(halves[0].spare, second->count);
    memcpy(second->items + halves[0].spare + second->count - moved, second->items, moved * sizeof(box));
    second->items += halves[0].spare;
}
