/* A span: the primitive references (items) under one node of a BVH that is being built, with parallel passes over them.
 *
 * A long span is processed in slices. Their number depends only on the span's length, so that the items end up in the
 * same order on any number of threads. */
#ifndef DEVICE_BVH_SPAN_H
#define DEVICE_BVH_SPAN_H

#include "base/array.h"
#include "device/bvh/box.h"

#include <stdint.h>

enum { MIN_SLICE_ITEMS = 8192, MAX_SLICES = 1024 };

/* An item is a box with two integers in its w lanes: its number and its split budget. The tag makes them normal floats,
 * since denormals would slow the arithmetic. */
#define LANE_TAG 0x40000000u

static inline box item_from(box bounds, uint32_t number, uint32_t split_budget) {
    bounds.low.w = bits_float(LANE_TAG | number);
    bounds.high.w = bits_float(LANE_TAG | split_budget);
    return bounds;
}

static inline uint32_t item_number(const box *item) { return float_bits(item->low.w) - LANE_TAG; }
static inline uint32_t item_split_budget(const box *item) { return float_bits(item->high.w) - LANE_TAG; }

typedef struct span {
    box bounds, centres; /* throughout the builder, a centre is low + high, not halved */
    vec4 largest_size;   /* of any one item, on each axis */
    box *items;
    uint32_t count;
    uint32_t spare; /* free slots after the items: the sum of their split budgets */
} span;

static inline uint32_t slice_count(uint32_t items) { return MIN(MAX(items / MIN_SLICE_ITEMS, 1), MAX_SLICES); }

static inline uint32_t slice_start(uint32_t items, size_t slice) {
    return (uint32_t)((uint64_t)items * slice / slice_count(items));
}

/* The index of a sampled item. A golden-ratio sequence does not alias with patterns in the items' order. */
static inline uint32_t sampled_index(uint32_t sample, uint32_t items) {
    return (uint32_t)((uint64_t)(sample * 0x9e3779b9u) * items >> 32);
}

/* The share of the threads for `part` out of `whole` work; at least 1. */
static inline uint32_t thread_share(uint32_t threads, size_t part, size_t whole) {
    return (uint32_t)MAX((uint64_t)threads * part / MAX(whole, 1), 1);
}

span span_of(box *items, uint32_t count, uint32_t threads);

/* The first half gets the items whose centre is below the boundary. Either half may be empty. */
void span_partition(const span *whole, int axis, float boundary, uint32_t threads, span halves[2]);

/* The fallback split: halves the items by count, in their current order. */
void span_halve(const span *whole, uint32_t threads, span halves[2]);

/* Shifts the second of two adjacent halves past the first's spare slots. */
void span_make_room(span halves[2]);

#endif
