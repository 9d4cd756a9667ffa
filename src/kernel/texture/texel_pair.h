/* Texel addressing along one axis: wrap modes and the weight for linear filtering. */
#ifndef KERNEL_TEXTURE_TEXEL_PAIR_H
#define KERNEL_TEXTURE_TEXEL_PAIR_H

#include "kernel/data.h"
#include "kernel/math/vector.h"

/* Two neighbouring texels on one axis, and the second's weight. */
STRUCT(texel_pair) {
    uint first, second;
    float weight;
};

KERNEL texel_pair texels_around(float coordinate, uint size, uint wrap, bool nearest) {
    if (wrap == WRAP_REPEAT) coordinate -= k_floor(coordinate);
    if (wrap == WRAP_MIRROR) coordinate = 1.0f - k_abs(coordinate - 2.0f * k_floor(0.5f * coordinate) - 1.0f);
    float position = saturate(coordinate) * to_float(size) + (nearest ? 0.0f : 0.5f);
    uint after = to_uint(to_int(position));
    bool repeats = wrap == WRAP_REPEAT && !nearest;
    texel_pair pair;
    pair.first = after > 0u ? after - 1u : (repeats ? size - 1u : 0u);
    pair.second = after < size ? after : (repeats ? 0u : size - 1u);
    pair.weight = nearest ? 1.0f : position - to_float(to_int(after));
    return pair;
}

#endif
