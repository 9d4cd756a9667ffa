/* The Sobol sequence's first four dimensions. */
#include "generate/generate.h"

enum { INDEX_BITS = 7 * SOBOL_DIGITS };

/* The direction numbers m of each dimension, from Joe and Kuo, "Constructing Sobol Sequences with Better
 * Two-Dimensional Projections", 2008. */
static void sobol_numbers(uvec4 m[INDEX_BITS]) {
    m[0] = u4(1, 1, 1, 1);
    m[1] = u4(1, 3, 3, 3);
    m[2] = u4(1, 5, 3, 1);
    for (int k = 3; k < INDEX_BITS; k++)
        m[k] = u4(1, 2 * m[k - 1].y ^ m[k - 1].y, 2 * m[k - 1].z ^ 4 * m[k - 2].z ^ m[k - 2].z,
                  4 * m[k - 2].w ^ 8 * m[k - 3].w ^ m[k - 3].w);
}

/* Fills the array `sobol`. Both the index digits and the values are stored bit-reversed. */
void fill_sobol(uvec4 points[SOBOL_DIGITS * SOBOL_DIGIT_VALUES]) {
    uvec4 m[INDEX_BITS];
    sobol_numbers(m);
    for (uint digit = 0; digit < SOBOL_DIGITS; digit++)
        for (uint value = 0; value < SOBOL_DIGIT_VALUES; value++, points++) {
            uvec4 point = 0;
            for (uint bit = 0, k = 7 * digit; bit < 7; bit++, k++)
                if (value & 64u >> bit) point ^= m[k] << (31 - k);
            for (int lane = 0; lane < 4; lane++) (*points)[lane] = __builtin_bitreverse32(point[lane]);
        }
}
