/* Rectangles of pixels, and a pixel's coordinates packed into one integer. */
#ifndef DEVICE_RECTANGLE_H
#define DEVICE_RECTANGLE_H

#include "base/array.h"
#include "kernel/data.h"

#include <rutile/render.h>

/* As the lists of pixel_work hold a pixel. */
static inline uint32_t pixel_pack(uint32_t x, uint32_t y) { return y << 16 | x; }
static inline uint32_t pixel_x(uint32_t packed) { return packed & 0xffff; }
static inline uint32_t pixel_y(uint32_t packed) { return packed >> 16; }

/* An area is a work unit of which only the rectangle matters. */
static inline work_unit area_of_window(rutile_window w) { return (work_unit){w.x, w.y, w.width, w.height, 0, 0}; }
static inline rutile_window window_of_area(work_unit a) { return (rutile_window){a.x, a.y, a.width, a.height}; }

static inline bool window_holds(rutile_window outer, rutile_window inner) {
    return inner.x >= outer.x && (uint64_t)inner.x + inner.width <= (uint64_t)outer.x + outer.width &&
           inner.y >= outer.y && (uint64_t)inner.y + inner.height <= (uint64_t)outer.y + outer.height;
}

/* False if `inner` is empty. */
static inline bool area_holds(work_unit outer, work_unit inner) {
    return inner.width > 0 && inner.height > 0 && window_holds(window_of_area(outer), window_of_area(inner));
}

/* The smallest rectangle that holds both. The first may be empty. */
static inline work_unit area_union(work_unit a, work_unit b) {
    if (a.height == 0) a = b;
    uint32_t x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (work_unit){x, y, MAX(a.x + a.width, b.x + b.width) - x, MAX(a.y + a.height, b.y + b.height) - y, 0, 0};
}

#endif
