/* The sampler: random numbers as a pure function of seed, pixel, sample index and dimension.
 *
 * Each dimension is a point of the 4D Sobol sequence, Owen-scrambled and with its own index shuffle (Burley, "Practical
 * Hash-based Owen Scrambling", 2020). The scramble is a hash in which each bit depends on the bits below it, with
 * Vegdahl's constants, so indices and tables stay bit-reversed until the last step. */
#ifndef KERNEL_SAMPLE_SAMPLER_H
#define KERNEL_SAMPLE_SAMPLER_H

#include "kernel/sample/hash.h"
#include "kernel/tables.h"
#include "kernel/view.h"

STRUCT(sampler_state) { uint pixel_key, reversed_index; };

/* The Owen scramble of a bit-reversed uint or uvec4, in place. */
#define SCRAMBLE_UPWARDS(x, key)       \
    x ^= x * 0x3d20adeau;              \
    x = (x + key) * (key >> 16u | 1u); \
    x ^= x * 0x05526c56u;              \
    x ^= x * 0x53a22864u

KERNEL sampler_state sampler_start(uint seed, uint pixel, uint index) {
    sampler_state state;
    state.pixel_key = hash_pair(hash(seed), hash(pixel));
    state.reversed_index = reversed_bits(index);
    return state;
}

/* The output function of O'Neill's PCG generator (RXS M XS), on four states that follow from a key. */
KERNEL vec4 pcg_numbers(uint key) {
    uvec4 states = (key + u4(0u, 1u, 2u, 3u) * GOLDEN_STEP) * 747796405u + 2891336453u;
    uvec4 words = (states >> ((states >> 28u) + 4u) ^ states) * 277803737u;
    return unit_float4(words >> 22u ^ words);
}

/* Four stratified numbers in [0, 1). */
KERNEL vec4 sampler_get_4d(SCENE_PARAM sampler_state state, uint dimension) {
    uint key = hash_pair(state.pixel_key, dimension);
    if (HAS(FEATURE_PCG)) return pcg_numbers(hash_pair(key, hash(state.reversed_index)));
    uint index = state.reversed_index;
    SCRAMBLE_UPWARDS(index, key);
    uvec4 point = SCENE(sobol)[index >> 25u] ^ SCENE(sobol)[SOBOL_DIGIT_VALUES + (index >> 18u & 127u)] ^
                  SCENE(sobol)[2u * SOBOL_DIGIT_VALUES + (index >> 11u & 127u)];
    uvec4 keys = key * u4(0x2c1b3c6du, 0x297a2d39u, 0x85ebca6bu, 0xc2b2ae35u);
    keys = (keys ^ keys >> 15u) * 0x846ca68bu;
    keys ^= keys >> 16u;
    SCRAMBLE_UPWARDS(point, keys);
    point = reversed_bits4(point);
    return unit_float4(point);
}

/* A seed of unstratified random bits, for choices that are made an unknown number of times. */
KERNEL uint sampler_key(sampler_state state, uint dimension) {
    return hash_pair(hash(state.pixel_key ^ state.reversed_index), dimension);
}

/* A stratified key has the sample's reversed index in these bits, so that key_number is stratified across samples. */
#define KEY_INDEX_BITS 0xfffff000u

KERNEL uint sampler_stratified_key(SCENE_PARAM sampler_state state, uint dimension) {
    if (HAS(FEATURE_PCG)) return sampler_key(state, dimension);
    return (state.reversed_index & KEY_INDEX_BITS) | (hash_pair(state.pixel_key, dimension) & ~KEY_INDEX_BITS);
}

/* A uniform number from either kind of key. Each `choice` has its own shuffle of the van der Corput sequence. */
KERNEL float key_number(uint key, uint choice) {
    uint shuffle = hash_pair(choice, key & ~KEY_INDEX_BITS), index = key & KEY_INDEX_BITS;
    SCRAMBLE_UPWARDS(index, shuffle);
    return unit_float(index);
}

#endif
