/* Integer hashes. The multipliers are those of Wellons' "lowbias32". */
#ifndef KERNEL_SAMPLE_HASH_H
#define KERNEL_SAMPLE_HASH_H

#include "kernel/dialect.h"

#define GOLDEN_STEP 0x9e3779b9u

KERNEL uint hash(uint x) {
    x = (x ^ x >> 16u) * 0x7feb352du;
    x = (x ^ x >> 15u) * 0x846ca68bu;
    return x ^ x >> 16u;
}

KERNEL uvec4 hash4(uvec4 x) {
    x = (x ^ x >> 16u) * 0x7feb352du;
    x = (x ^ x >> 15u) * 0x846ca68bu;
    return x ^ x >> 16u;
}

KERNEL uint hash_pair(uint hashed, uint value) { return hash(hashed + (value + 1u) * GOLDEN_STEP); }

/* Uniform floats in [0, 1) from random bits. */
KERNEL float unit_float(uint bits) { return to_float(bits >> 8u) * (1.0f / 16777216.0f); }
KERNEL vec4 unit_float4(uvec4 bits) { return to_float4(bits >> 8u) * (1.0f / 16777216.0f); }

#endif
