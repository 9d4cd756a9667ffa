/* Unbiased transport through steam, on a grid of majorants. Paths use delta tracking (Woodcock et al., 1965), and
 * shadow rays ratio tracking (Novak, Selle and Jarosz, "Residual Ratio Tracking for Estimating Attenuation in
 * Participating Media", 2014). */
#ifndef KERNEL_VOLUME_STEAM_H
#define KERNEL_VOLUME_STEAM_H

#include "kernel/volume/plume.h"

/* A shadow ray whose transmittance is below this plays Russian roulette. */
#define ROULETTE_TRANSMITTANCE 0.1f

STRUCT(steam_tracking) {
    float distance;      /* where the path scatters, or the end of its ray */
    float transmittance; /* of a shadow ray */
    uint steam;          /* the plume that scatters the path, or NONE */
};

KERNEL float optical_depth_sample(uint key) { return -LN_2 * k_log2(1.0f - unit_float(key)); }

KERNEL float steam_majorant(SCENE_PARAM uint steam, vec3 cell) {
    uint index = to_uint(to_int((cell.z * to_float(STEAM_CELLS) + cell.y) * to_float(STEAM_CELLS) + cell.x));
    return SCENE(steam_majorants)[STEAM(steam).first_majorant + index];
}

/* Tracks a ray of unit `direction` through one plume. `t` is measured from where it enters the box, for precision. */
KERNEL void track_steam(SCENE_PARAM uint steam, vec3 origin, vec3 direction, float near, uint key, bool is_shadow,
                        INOUT(steam_tracking) tracking) {
    vec3 size = STEAM(steam).cell.xyz, low = STEAM(steam).low.xyz, from = origin - STEAM(steam).source.xyz;
    vec3 heading = v3(sign_of(direction.x), sign_of(direction.y), sign_of(direction.z));
    vec3 inverse = heading / max3(abs3(direction), splat3(1e-12f));
    vec3 first = (low - from) * inverse, second = (size * to_float(STEAM_CELLS) + low - from) * inverse;
    float entry = k_max(largest(min3(first, second)), near);
    float end = k_min(smallest(max3(first, second)), tracking->distance) - entry;
    if (!(end > 0.0f)) return;
    end = k_min(end, 4.0f * to_float(STEAM_CELLS) * largest(size)); /* ends the loop even for a zero direction */

    from += direction * entry;
    vec3 last_cell = splat3(to_float(STEAM_CELLS - 1u)),
         cell = min3(max3(floor3((from - low) / size), splat3(0.0f)), last_cell);
    float t = 0.0f, depth = optical_depth_sample(key);
    NO_UNROLL while (t < end && smallest(cell) >= 0.0f && largest(cell) <= last_cell.x) {
        vec3 exits = ((cell + 0.5f * heading + 0.5f) * size + low - from) * inverse;
        float exit = k_clamp(smallest(exits), t, end), majorant = steam_majorant(SCENE_ARG steam, cell);
        if (depth >= majorant * (exit - t)) {
            depth -= majorant * (exit - t);
            t = exit;
            float nearest = smallest(exits); /* written so that a NaN also advances */
            cell += heading *
                    v3(to_float(!(exits.x > nearest)), to_float(!(exits.y > nearest)), to_float(!(exits.z > nearest)));
            continue;
        }
        t += depth / majorant;
        key = hash_pair(key, 0u);
        depth = optical_depth_sample(key);
        float u = unit_float(hash(key));
        bool all_or_nothing = !is_shadow || tracking->transmittance < ROULETTE_TRANSMITTANCE;
        float share =
            steam_extinction(SCENE_ARG steam, direction * t + from, all_or_nothing ? u * majorant : 0.0f) / majorant;
        if (!all_or_nothing) {
            tracking->transmittance *= saturate(1.0f - share);
        } else if (u < share) {
            tracking->distance = entry + t;
            tracking->transmittance = 0.0f;
            tracking->steam = steam;
            return;
        }
    }
}

/* Tracks a ray through every plume, from distance `near` to `far`. */
KERNEL_NOINLINE steam_tracking track_all_steam(SCENE_PARAM vec3 origin, vec3 direction, float near, float far, uint key,
                                               bool is_shadow) {
    steam_tracking tracking;
    tracking.distance = far;
    tracking.transmittance = 1.0f;
    tracking.steam = NONE;
    NO_UNROLL for (uint steam = 0u; steam < JOB.steam_count; steam++)
        track_steam(SCENE_ARG steam, origin, direction, near, hash_pair(key, steam), is_shadow, REF(tracking));
    return tracking;
}

#endif
