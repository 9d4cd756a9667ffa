/* The traversal with AVX-512's masks and compression. Vectors stay 256 bits wide, which keeps the clock high. This file
 * alone is compiled for x86-64-v4. */
#include "device/cpu/trace.h"

#ifdef __x86_64__
#include <immintrin.h>

KERNEL uint32_t movemask(int8 mask) { return _mm256_movepi32_mask((__m256i)mask); }

KERNEL uint32_t compress_store(int8 order, int8 distances, int8 limits, int8 links, int32_t *to_distances,
                               int32_t *to_links) {
    __mmask8 within = _mm256_movepi32_mask(_mm256_permutexvar_epi32((__m256i)order, (__m256i)(distances <= limits)));
    __m256i selected = _mm256_maskz_compress_epi32(within, (__m256i)order);
    _mm256_storeu_si256((__m256i *)to_distances, _mm256_permutexvar_epi32(selected, (__m256i)distances));
    _mm256_storeu_si256((__m256i *)to_links, _mm256_permutexvar_epi32(selected, (__m256i)links));
    return count_bits(within);
}

#include "device/cpu/traversal.h"

void trace_avx512(const trace_batch *batch) { traverse(batch); }
#endif
