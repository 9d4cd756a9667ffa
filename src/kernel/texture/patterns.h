/* The procedural patterns of noise layers. Points are in noise cells, and X is the layer's axis. */
#ifndef KERNEL_TEXTURE_PATTERNS_H
#define KERNEL_TEXTURE_PATTERNS_H

#include "kernel/texture/noise.h"
#include "kernel/view.h"

/* What a layer does to a surface at full amplitude. */
STRUCT(pattern) {
    float shade;       /* the relative change in brightness */
    float tint_amount; /* how much of the colour the layer's tint replaces */
    float roughen;     /* added to the roughness */
    vec3 slope;        /* the gradient of the surface's height */
};

KERNEL pattern pattern_of(float shade, float tint_amount, float roughen, vec3 slope) {
    pattern made;
    made.shade = shade;
    made.tint_amount = tint_amount;
    made.roughen = roughen;
    made.slope = slope;
    return made;
}

/* A fixed reflection that turns the lattice away from the axes, which floors and walls follow. It is its own
 * inverse. */
KERNEL vec3 skewed(vec3 a) { return a - v3(0.9f, 1.2f, 1.32287566f) * dot3(a, v3(0.45f, 0.6f, 0.66143783f)); }

/* Value noise and fBm on the skewed lattice, with a mean of 0. */
KERNEL vec4 signed_noise(vec3 point, uint seed) {
    vec4 noise = value_noise(skewed(point), seed);
    vec3 gradient = skewed(noise.xyz);
    return v4(gradient.x, gradient.y, gradient.z, noise.w - 0.5f);
}

KERNEL vec4 signed_fbm(vec3 point, uint seed) {
    vec4 noise = fractal_noise(skewed(point), seed);
    vec3 gradient = skewed(noise.xyz);
    return v4(gradient.x, gradient.y, gradient.z, noise.w - FRACTAL_MEAN);
}

KERNEL vec4 random4(uint key) { return lattice_values(u4(0u, 1u, 2u, 3u) * GOLDEN_STEP + hash(key)); }

KERNEL pattern plain_pattern(vec4 noise, float mean) {
    return pattern_of(2.0f * (noise.w - mean), 0.0f, noise.w - mean, noise.xyz);
}

/* Threads of two thicknesses, which wander a little. The layer's stretch makes them long. */
KERNEL pattern fibre_pattern(vec3 point, uint seed) {
    vec3 wandered = point + signed_noise(point * v3(1.1f, 0.15f, 0.15f), seed + 1u).xyz * v3(0.0f, 0.9f, 0.9f);
    vec4 threads = signed_noise(wandered, seed) + 0.7f * signed_noise(wandered * 2.7f, seed + 2u);
    return pattern_of(0.7f * threads.w, 0.0f, -0.25f * threads.w, 0.25f * threads.xyz);
}

/* facet_noise with a mean of 0, compressed along the cells' diagonal so that the tetrahedra are nearly regular. */
KERNEL vec4 signed_facet_noise(vec3 point, uint seed) {
    vec3 turned = skewed(point);
    vec4 noise = facet_noise(turned + average(turned), seed);
    vec3 gradient = skewed(noise.xyz + average(noise.xyz));
    return v4(gradient.x, gradient.y, gradient.z, noise.w - 0.5f);
}

/* Facets of three sizes, whose creases are bent out of their lattice. */
KERNEL pattern crinkle_pattern(vec3 point, uint seed) {
    vec3 bent = 0.8f * point + 0.25f * signed_noise(point * 0.6f, seed + 1u).xyz;
    vec4 large = signed_facet_noise(bent, seed), middle = signed_facet_noise(bent.yzx * 1.9f, seed + 2u),
         small = signed_facet_noise(bent.zxy * 4.3f, seed + 3u);
    return pattern_of(large.w, 0.0f, middle.w, 0.36f * large.xyz + 0.24f * middle.zxy + 0.13f * small.yzx);
}

/* Planks one cell wide, in the XZ or the XY plane, whichever the surface is nearer to. Each is a slanted cut through
 * its own part of a log, so its growth rings show as arches. */
KERNEL pattern plank_pattern(vec3 point, vec3 normal, uint seed, float board_length, float gap) {
    bool is_floor = k_abs(normal.y) >= k_abs(normal.z);
    float across = is_floor ? point.z : point.y, row = k_floor(across);
    uint row_key = hash_pair(hash(seed), cell_number(row));
    float along = point.x / board_length + unit_float(row_key), place = k_floor(along);
    uint key = hash_pair(row_key, cell_number(place));
    vec4 board = random4(key);
    vec2 at = v2((along - place - 0.5f) * board_length, across - row - 0.5f);

    float wave = signed_fbm(v3(0.35f * at.x, 1.6f * at.y, 0.0f), key).w;
    float depth = 0.12f + 0.5f * board.x + 0.16f * (board.y - 0.5f) * at.x;
    float years = 17.0f * k_sqrt(square(at.y + 1.2f * (board.z - 0.5f)) + square(depth)) + 4.5f * wave;
    float season = years - k_floor(years);
    float late_wood = square(smooth_step(0.1f, 0.85f, season)) * smooth_step(1.0f, 0.85f, season);
    float pores = signed_noise(v3(2.0f * at.x, 70.0f * at.y, 0.0f), key + 1u).w;

    vec2 to_edge = v2(0.5f * board_length - k_abs(at.x), 0.5f - k_abs(at.y));
    float edge = k_min(to_edge.x, to_edge.y), joint = gap > 0.0f ? smooth_step(0.6f * gap, 0.3f * gap, edge) : 0.0f;
    float bevel = gap > 0.0f ? 0.6f * smooth_step(1.5f * gap, 0.5f * gap, edge) : 0.0f;
    vec3 side = to_edge.x < to_edge.y ? v3(at.x, 0.0f, 0.0f) : (is_floor ? v3(0.0f, 0.0f, at.y) : v3(0.0f, at.y, 0.0f));
    float shade = 0.5f * (board.w - 0.5f) + 0.4f * wave + 0.35f * pores;
    return pattern_of(lerp(shade, -0.9f, joint), 0.5f * late_wood, 0.4f * joint + 0.1f * late_wood - 0.15f * pores,
                      unit_or(side, splat3(0.0f)) * -bevel);
}

/* Uneven paint over sandy plaster. */
KERNEL pattern mottle_pattern(vec3 point, uint seed) {
    vec4 patches = signed_fbm(point, seed), sand = signed_fbm(point * 11.0f, seed + 1u);
    return pattern_of(0.7f * patches.w + 0.15f * sand.w, 0.0f, 0.3f * patches.w,
                      0.06f * patches.xyz + 0.14f * sand.xyz);
}

/* Smudges that break up into specks at their edges. */
KERNEL pattern grime_pattern(vec3 point, uint seed, float coverage) {
    vec4 specks = signed_fbm(point * 9.0f, seed + 1u);
    float depth = signed_fbm(point, seed).w + 0.45f * specks.w + 0.8f * (coverage - 0.5f);
    float dirt = 0.85f * smooth_step(-0.14f, 0.2f, depth) + 0.15f * smooth_step(-0.3f, 0.0f, depth);
    return pattern_of(0.0f, dirt, 0.7f * dirt, specks.xyz * (0.08f * dirt));
}

#define SCRATCH_LATTICES 16u

/* A scratch is where the surface meets a disc, so it is a tapering line on any surface, without seams. Each cell of
 * each lattice may hold one disc, wholly inside it. */
KERNEL pattern scratch_pattern(vec3 point, vec3 normal, uint seed, float coverage, float width) {
    float deepest = 0.0f;
    vec3 slope = splat3(0.0f), turned = skewed(point), turned_normal = skewed(normal);
    NO_UNROLL for (uint lattice = 0u; lattice < SCRATCH_LATTICES; lattice++) {
        uint lattice_seed = hash_pair(seed, lattice);
        vec4 shift = random4(lattice_seed);
        float scale = 0.45f + 1.5f * square(shift.w);
        vec3 shifted = turned * scale + shift.xyz, corner = floor3(shifted), offset = shifted - corner - 0.5f;
        float taper = 1.0f - 4.0f * dot3(offset, offset);
        if (taper <= 0.0f) continue;
        vec4 disc = random4(cell_key(corner, lattice_seed));
        if (disc.w >= coverage) continue;
        vec3 facing = disc.xyz - 0.5f, sideways = facing - turned_normal * dot3(facing, turned_normal);
        float depth = 0.35f + 0.65f * square(disc.w / coverage), steepness = k_max(length3(sideways), 1e-6f);
        float across = dot3(offset, facing) / (steepness * scale * 0.5f * width * taper * depth);
        if (k_abs(across) >= 1.0f || depth <= deepest) continue;
        deepest = depth;
        slope = sideways * (0.6f * across / steepness);
    }
    return pattern_of(0.0f, 0.45f * deepest, 0.45f * deepest, skewed(slope));
}

/* Orange peel. Two lattices are summed, because one alone has no slope across its own planes. */
KERNEL pattern wobble_pattern(vec3 point, uint seed) {
    vec4 first = signed_noise(point, seed), second = signed_noise(point.yzx * 1.37f, seed + 1u);
    return pattern_of(first.w, 0.0f, first.w, 0.03f * (first.xyz + second.zxy));
}

#endif
