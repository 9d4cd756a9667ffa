/* What every kind of light answers when it is sampled. */
#ifndef KERNEL_LIGHT_SAMPLE_H
#define KERNEL_LIGHT_SAMPLE_H

#include "kernel/math/vector.h"

/* The point that is lit. Its normal is zero if light from either side counts. */
STRUCT(receiver) { vec3 position, normal; };

KERNEL bool is_omnidirectional(receiver at) { return dot3(at.normal, at.normal) == 0.0f; }

STRUCT(light_sample) {
    vec3 direction;
    vec3 radiance; /* irradiance, from a light without size */
    vec3 end;      /* of the shadow ray, unless the light is infinitely far */
    float pdf;     /* by solid angle, or a plain chance for a light without size; 0: no sample */
    uint illuminant;
    bool is_infinite;
    bool has_area; /* and paths that meet it share its light with this sample */
    bool has_shadow;
};

KERNEL light_sample infinite_light_sample(vec3 direction, vec3 radiance, float pdf, bool has_area) {
    light_sample result;
    result.direction = direction;
    result.radiance = radiance;
    result.end = splat3(0.0f);
    result.pdf = pdf;
    result.illuminant = 0u;
    result.is_infinite = true;
    result.has_area = has_area;
    result.has_shadow = true;
    return result;
}

KERNEL light_sample no_light_sample(void) { return infinite_light_sample(splat3(0.0f), splat3(0.0f), 0.0f, false); }

/* Of what the next function gives, which keeps it in the pdf's place. */
KERNEL float squared_distance_to(light_sample point) { return point.pdf; }

/* Gives the direction and the end. */
KERNEL light_sample finite_light_sample(vec3 from, vec3 to, bool has_area) {
    vec3 offset = to - from;
    float squared = dot3(offset, offset);
    light_sample result =
        infinite_light_sample(offset * (1.0f / k_sqrt(k_max(squared, 1e-37f))), splat3(0.0f), squared, has_area);
    result.end = to;
    result.is_infinite = false;
    return result;
}

/* A path is stopped by what a light without shadows shines through, so its samples get all of its light. */
KERNEL light_sample without_shadow(light_sample light) {
    light.has_shadow = light.has_area = false;
    return light;
}

#endif
