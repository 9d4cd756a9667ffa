/* The light sample that every kind of light returns. */
#ifndef KERNEL_LIGHT_SAMPLE_H
#define KERNEL_LIGHT_SAMPLE_H

#include "kernel/math/vector.h"

/* The point being lit. Its normal is zero if it receives light from all directions. */
STRUCT(receiver) { vec3 position, normal; };

KERNEL bool is_omnidirectional(receiver at) { return dot3(at.normal, at.normal) == 0.0f; }

STRUCT(light_sample) {
    vec3 direction;
    vec3 radiance;          /* for a delta light, the irradiance */
    vec3 end;               /* where the shadow ray ends, for a finite light */
    float pdf;              /* by solid angle, or the pmf for a delta light; 0: no sample */
    float squared_distance; /* to `end`, as finite_light_sample sets it */
    uint illuminant;
    bool is_infinite;
    bool has_area; /* false for a delta light, which takes no part in MIS */
    bool has_shadow;
};

KERNEL light_sample infinite_light_sample(vec3 direction, vec3 radiance, float pdf, bool has_area) {
    light_sample result;
    result.direction = direction;
    result.radiance = radiance;
    result.end = splat3(0.0f);
    result.pdf = pdf;
    result.squared_distance = 0.0f;
    result.illuminant = 0u;
    result.is_infinite = true;
    result.has_area = has_area;
    result.has_shadow = true;
    return result;
}

KERNEL light_sample no_light_sample(void) { return infinite_light_sample(splat3(0.0f), splat3(0.0f), 0.0f, false); }

/* A light sample towards a point at a finite distance. The caller fills in the radiance and the pdf. */
KERNEL light_sample finite_light_sample(vec3 from, vec3 to, bool has_area) {
    vec3 offset = to - from;
    float squared = dot3(offset, offset);
    light_sample result =
        infinite_light_sample(offset * (1.0f / k_sqrt(k_max(squared, 1e-37f))), splat3(0.0f), 0.0f, has_area);
    result.squared_distance = squared;
    result.end = to;
    result.is_infinite = false;
    return result;
}

/* Marks a sample of a light that casts no shadows. Occluders would stop a BSDF sample, so MIS is not used for it. */
KERNEL light_sample without_shadow(light_sample light) {
    light.has_shadow = light.has_area = false;
    return light;
}

#endif
