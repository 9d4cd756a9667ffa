/* Lamps: point, sphere, rectangle and disc lights. They are not in the BVH, and cast no shadows themselves. */
#ifndef KERNEL_LIGHT_LAMP_H
#define KERNEL_LIGHT_LAMP_H

#include "kernel/light/sample.h"
#include "kernel/math/frame.h"
#include "kernel/sample/warp.h"
#include "kernel/view.h"

#define LAMP(index) SCENE(lamps)[index]

/* The spot cone's and the range's falloff, as in KHR_lights_punctual, measured to the lamp's centre. */
KERNEL float lamp_falloff(SCENE_PARAM uint lamp, light_sample centre) {
    float cone =
        saturate(LAMP(lamp).cone_offset - dot3(LAMP(lamp).direction.xyz, centre.direction) * LAMP(lamp).cone_scale);
    float range = saturate(1.0f - square(centre.squared_distance * square(LAMP(lamp).inverse_range)));
    return cone * cone * ((LAMP(lamp).flags & LIGHT_SOFT_RANGE) != 0u ? range * range : range);
}

KERNEL vec3 lamp_radiance(SCENE_PARAM uint lamp, light_sample centre) {
    bool is_dark = LAMP(lamp).kind != LAMP_SPHERE && (LAMP(lamp).flags & LIGHT_TWO_SIDED) == 0u &&
                   dot3(LAMP(lamp).direction.xyz, centre.direction) > 0.0f;
    return LAMP(lamp).intensity.xyz * (is_dark ? 0.0f : lamp_falloff(SCENE_ARG lamp, centre) / LAMP(lamp).area);
}

/* The solid-angle pdf of sampling `point` on a lamp that has an area. */
KERNEL float lamp_pdf(SCENE_PARAM uint lamp, light_sample centre, light_sample point) {
    if (LAMP(lamp).kind == LAMP_SPHERE)
        return cone_pdf(sphere_one_minus_cos(square(LAMP(lamp).radius) / centre.squared_distance));
    return k_min(point.squared_distance / (k_abs(dot3(LAMP(lamp).direction.xyz, point.direction)) * LAMP(lamp).area),
                 FAR);
}

/* Samples a point on a lamp: uniformly by solid angle on a sphere, and by area on a rectangle or disc. */
KERNEL light_sample lamp_point_sample(SCENE_PARAM uint lamp, vec3 from, light_sample centre, vec2 u) {
    if (LAMP(lamp).kind != LAMP_SPHERE) {
        vec2 spot = LAMP(lamp).kind == LAMP_RECT ? u * 2.0f - 1.0f : sample_disc(u);
        return finite_light_sample(from, LAMP(lamp).up.xyz * spot.y + (LAMP(lamp).across.xyz * spot.x + centre.end),
                                   true);
    }
    float squared_sine = square(LAMP(lamp).radius) / centre.squared_distance,
          one_minus_cos = u.x * sphere_one_minus_cos(squared_sine);
    float share_of_distance = 1.0f - one_minus_cos - safe_sqrt(squared_sine - one_minus_cos * (2.0f - one_minus_cos));
    light_sample point = centre;
    point.direction = out_of_frame(frame_around(centre.direction), cone_direction(one_minus_cos, u.y));
    point.end = point.direction * (share_of_distance * k_sqrt(centre.squared_distance)) + from;
    point.has_area = true;
    return point;
}

/* Samples a lamp. From inside, a sphere acts as a point light whose falloff is clamped at its radius. */
KERNEL light_sample lamp_sample(SCENE_PARAM uint lamp, vec3 from, vec2 u) {
    light_sample centre = finite_light_sample(from, LAMP(lamp).position.xyz, false), result = centre;
    float squared_radius = square(LAMP(lamp).radius);
    if (HAS(FEATURE_AREA_LIGHTS) && LAMP(lamp).kind != LAMP_POINT &&
        (LAMP(lamp).kind != LAMP_SPHERE || centre.squared_distance > squared_radius)) {
        result = lamp_point_sample(SCENE_ARG lamp, from, centre, u);
        result.pdf = lamp_pdf(SCENE_ARG lamp, centre, result);
        result.radiance = lamp_radiance(SCENE_ARG lamp, centre);
    } else {
        result.radiance = LAMP(lamp).intensity.xyz * (lamp_falloff(SCENE_ARG lamp, centre) /
                                                      k_max(centre.squared_distance, squared_radius + 1e-24f));
        result.pdf = 1.0f;
    }
    result.illuminant = LAMP(lamp).illuminant;
    return HAS(FEATURE_AREA_LIGHTS) && (LAMP(lamp).flags & LIGHT_SHADOWLESS) != 0u ? without_shadow(result) : result;
}

/* The distance at which a ray hits a lamp that has an area. Not positive for a miss. */
KERNEL float lamp_distance(SCENE_PARAM uint lamp, vec3 origin, vec3 direction) {
    vec3 offset = LAMP(lamp).position.xyz - origin;
    if (LAMP(lamp).kind == LAMP_SPHERE) {
        float nearest = dot3(offset, direction);
        vec3 aside = offset - direction * nearest;
        float squared = square(LAMP(lamp).radius) - dot3(aside, aside);
        return squared > 0.0f ? nearest - k_sqrt(squared) : 0.0f;
    }
    float distance = dot3(offset, LAMP(lamp).direction.xyz) / dot3(direction, LAMP(lamp).direction.xyz);
    vec3 within = direction * distance - offset, across = LAMP(lamp).across.xyz, up = LAMP(lamp).up.xyz;
    vec2 spot = v2(dot3(within, across) / dot3(across, across), dot3(within, up) / dot3(up, up));
    bool meets =
        LAMP(lamp).kind == LAMP_RECT ? k_abs(spot.x) <= 1.0f && k_abs(spot.y) <= 1.0f : dot2(spot, spot) <= 1.0f;
    return meets ? distance : 0.0f;
}

#endif
