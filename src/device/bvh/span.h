/* The items under one node of a BVH that is being built, and how threads share the passes over them.
 *
 * A long span is worked on in slices. Their number follows from its length alone, so that the items end up in the same
 * order on any number of threads. */
#ifndef DEVICE_BVH_SPAN_H
#define DEVICE_BVH_SPAN_H

#include "base/array.h"
#include "device/bvh/box.h"

#include <stdint.h>

enum { MIN_SLICE_ITEMS = 8192, MAX_SLICES = 1024 };

/* An item is a box with two integers in its spare lanes: its number, and how often it may still be split in space. The
 * tag makes them normal floats, which never slow arithmetic. */
#define LANE_TAG 0x40000000u

static inline box item_from(box bounds, uint32_t number, uint32_t split_budget) {
    bounds.low.w = bits_float(LANE_TAG | number);
    bounds.high.w = bits_float(LANE_TAG | split_budget);
    return bounds;
}

static inline uint32_t item_number(const box *item) { return float_bits(item->low.w) - LANE_TAG; }
static inline uint32_t item_split_budget(const box *item) { return float_bits(item->high.w) - LANE_TAG; }

typedef struct span {
    box bounds, centres; /* here and wherever items are sorted, a centre is low + high */
    vec4 largest_size;   /* of any one item, on each axis */
    box *items;
    uint32_t count;
    uint32_t spare; /* free places after the items: the sum of their allowances */
} span;

static inline uint32_t slice_count(uint32_t items) { return MIN(MAX(items / MIN_SLICE_ITEMS, 1), MAX_SLICES); }

static inline uint32_t slice_start(uint32_t items, size_t slice) {
    return (uint32_t)((uint64_t)items * slice / slice_count(items));
}

/* Steps of the golden ratio fall in with no pattern in the items' order. */
static inline uint32_t sampled_index(uint32_t sample, uint32_t items) {
    return (uint32_t)((uint64_t)(sample * 0x9e3779b9u) * items >> 32);
}

/* The threads that a part of some work deserves. */
static inline uint32_t thread_share(uint32_t threads, size_t part, size_t whole) {
    return (uint32_t)MAX((uint64_t)threads * part / MAX(whole, 1), 1);
}

span span_of(box *items, uint32_t count, uint32_t threads);

/* The first half gets the items whose centre is below the boundary. Either half may be empty. */
void span_partition(const span *whole, int axis, float boundary, uint32_t threads, span halves[2]);

/* In the order that the items have. */
void span_halve(const span *whole, uint32_t threads, span halves[2]);

/* Moves the second of two adjoining halves on, past the first's spare places. */
void span_make_room(span halves[2]);

#endif
