/* The density of a plume of steam: a swaying Gaussian column, broken into wisps by warped noise. */
#ifndef KERNEL_VOLUME_PLUME_H
#define KERNEL_VOLUME_PLUME_H

#include "kernel/math/elementary.h"
#include "kernel/texture/noise.h"
#include "kernel/view.h"

#define STEAM(index) SCENE(steams)[index]

/* The column's density is cut to 0 below this. */
#define MIN_COLUMN_DENSITY 0.002f

/* A smoothstep that becomes a hard step if `from` equals `to`. */
KERNEL float ramp(float from, float to, float x) { return ease((x - from) / k_max(to - from, 1e-20f)); }

/* The x and z of the column's centre line at a height. */
KERNEL vec2 column_middle(SCENE_PARAM uint steam, float height) {
    vec2 angle = STEAM(steam).sway_angle.xy * height + STEAM(steam).sway_angle.zw;
    vec2 wave = v2(circle_point(angle.x).y, circle_point(angle.y).x);
    return (STEAM(steam).drift.xy * height + STEAM(steam).drift.zw) * height +
           (STEAM(steam).sway_size.xy * height + STEAM(steam).sway_size.zw) * wave;
}

KERNEL float column_width(SCENE_PARAM uint steam, float height) {
    return k_max(STEAM(steam).width.y * height + STEAM(steam).width.x, 1e-12f);
}

/* The fade-in at height `rising` times the fade-out at height `falling`. Staging passes two, to bound a range. */
KERNEL float column_fade(SCENE_PARAM uint steam, float rising, float falling) {
    return ramp(0.0f, STEAM(steam).fade.x, rising) * (1.0f - ramp(STEAM(steam).fade.y, STEAM(steam).fade.z, falling));
}

KERNEL float wisps_at(SCENE_PARAM uint steam, vec3 p) {
    vec4 flow = STEAM(steam).flow;
    vec3 cell = p * STEAM(steam).grain.xyz - v3(0.0f, flow.x, 0.0f), warped = cell - v3(0.0f, flow.y, 0.0f);
    float noise = 0.0f;
    NO_UNROLL for (uint i = 0u; i < 3u; i++) { /* the warp in x, that in z, and then the steam */
        noise = fractal_noise(
                    i == 2u ? warped : cell * 0.5f + (i == 0u ? v3(flow.z, 0.0f, 0.0f) : v3(3.1f, 0.0f, flow.z)), 0u)
                    .w;
        warped += (i == 0u ? v3(1.0f, 0.0f, 0.0f) : v3(0.0f, 0.0f, 1.0f)) * (noise * flow.w);
    }
    return ramp(STEAM(steam).threshold.x, STEAM(steam).threshold.y, noise);
}

/* The extinction per unit length, in base e. It returns 0 early, without the noise, if it cannot exceed `minimum`. */
KERNEL float steam_extinction(SCENE_PARAM uint steam, vec3 p, float minimum) {
    vec2 aside = (p.xz - column_middle(SCENE_ARG steam, p.y)) / column_width(SCENE_ARG steam, p.y);
    float column = k_exp(-dot2(aside, aside)) * column_fade(SCENE_ARG steam, p.y, p.y);
    if (column < MIN_COLUMN_DENSITY || column * STEAM(steam).extinction <= minimum) return 0.0f;
    return column * STEAM(steam).extinction * wisps_at(SCENE_ARG steam, p);
}

#endif
