/* Linear interpolation in the tables of tables.h. */
#ifndef KERNEL_MATH_LOOKUP_H
#define KERNEL_MATH_LOOKUP_H

#include "kernel/math/vector.h"
#include "kernel/tables.h"
#include "kernel/view.h"

/* A position on a table's axis: the entry before it, and the next entry's weight. */
STRUCT(table_step) {
    uint index;
    float weight;
};

KERNEL table_step table_step_at(float value, uint steps) {
    float position = k_clamp(value, 0.0f, 0.99999f) * to_float(steps - 1u);
    table_step found;
    found.index = to_uint(to_int(position));
    found.weight = position - k_floor(position);
    return found;
}

KERNEL vec4 four_table_values(SCENE_PARAM uint at) {
    return v4(SCENE(tables)[at], SCENE(tables)[at + 1u], SCENE(tables)[at + 2u], SCENE(tables)[at + 3u]);
}

/* Interpolates a 1D table of four-value entries, at `value` from 0 to 1. */
KERNEL vec4 lookup_four(SCENE_PARAM uint start, uint steps, float value) {
    table_step column = table_step_at(value, steps);
    uint at = start + 4u * column.index;
    return lerp4(four_table_values(SCENE_ARG at), four_table_values(SCENE_ARG at + 4u), column.weight);
}

/* Bilinear lookup in a square table of pairs. */
KERNEL vec2 lookup_pair(SCENE_PARAM uint start, uint steps, table_step row, table_step column) {
    uint at = start + 2u * (row.index * steps + column.index);
    vec4 pairs = lerp4(four_table_values(SCENE_ARG at), four_table_values(SCENE_ARG at + 2u * steps), row.weight);
    return lerp2(pairs.xy, pairs.zw, column.weight);
}

/* Trilinear lookup in a stack of square tables of pairs. */
KERNEL vec2 lookup_stacked_pair(SCENE_PARAM uint start, uint steps, table_step layer, table_step row,
                                table_step column) {
    uint size = 2u * steps * steps, at = start + layer.index * size;
    return lerp2(lookup_pair(SCENE_ARG at, steps, row, column), lookup_pair(SCENE_ARG at + size, steps, row, column),
                 layer.weight);
}

#endif
