/* The traversal for AVX2, which has no compress instruction and uses a lookup table in its place. */
#include "device/cpu/trace.h"

#ifdef __x86_64__
#include <immintrin.h>

/* For each mask, the numbers of its set bits in nibbles. */
#define PLACE(mask, bit) (((mask) >> (bit)&1u) * (bit) << 4 * __builtin_popcount((mask) & ((1u << (bit)) - 1)))
#define PLACES(m) (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) | PLACE(m, 7))
#define PLACES_4(m) PLACES(m), PLACES((m) + 1), PLACES((m) + 2), PLACES((m) + 3)
#define PLACES_16(m) PLACES_4(m), PLACES_4((m) + 4), PLACES_4((m) + 8), PLACES_4((m) + 12)
#define PLACES_64(m) PLACES_16(m), PLACES_16((m) + 16), PLACES_16((m) + 32), PLACES_16((m) + 48)
static const uint32_t set_bits[256] = {PLACES_64(0), PLACES_64(64), PLACES_64(128), PLACES_64(192)};

KERNEL uint32_t movemask(int8 mask) { return (uint32_t)_mm256_movemask_ps((__m256)mask); }
KERNEL int8 permuted(int8 values, int8 order) {
    return (int8)_mm256_permutevar8x32_epi32((__m256i)values, (__m256i)order);
}

KERNEL uint32_t compress_store(int8 order, int8 distances, int8 limits, int8 links, int32_t *to_distances,
                               int32_t *to_links) {
    uint32_t within = movemask(permuted(distances > limits, order)) ^ 255;
    int8 selected = permuted(order, (int8)(int32_t)set_bits[within] >> (int8){0, 4, 8, 12, 16, 20, 24, 28});
    _mm256_storeu_si256((__m256i *)to_distances, (__m256i)permuted(distances, selected));
    _mm256_storeu_si256((__m256i *)to_links, (__m256i)permuted(links, selected));
    return count_bits(within);
}

#include "device/cpu/traversal.h"

void trace_avx2(const trace_batch *batch) { traverse(batch); }
#endif
