/* The results of evaluating and of sampling a BSDF lobe. */
#ifndef KERNEL_MATERIAL_SCATTER_H
#define KERNEL_MATERIAL_SCATTER_H

#include "kernel/math/vector.h"

/* Kinds of bounce. Each is also a lane of `bounce_limits`. */
#define SCATTER_DIFFUSE 1u
#define SCATTER_GLOSSY 2u
#define SCATTER_TRANSMISSION 3u

/* The BSDF times the cosine, and the solid-angle pdf of that direction. Delta lobes add to neither. */
STRUCT(bsdf_value) {
    vec3 value;
    float pdf;
};

STRUCT(bsdf_sample) {
    vec3 direction;
    vec3 weight; /* BSDF * cosine / pdf; 0 if the sample is invalid */
    float pdf;   /* 0 for a delta lobe */
    uint kind;
};

KERNEL bsdf_value scaled_value(vec3 value, float pdf, float density, float shadowing) {
    bsdf_value result;
    result.value = value * (density * shadowing);
    result.pdf = pdf * density;
    return result;
}

KERNEL bsdf_value no_value(void) { return scaled_value(splat3(0.0f), 0.0f, 0.0f, 0.0f); }

KERNEL bsdf_value summed_value(bsdf_value a, bsdf_value b) {
    a.value += b.value;
    a.pdf += b.pdf;
    return a;
}

/* A lobe that is not a delta samples only a direction, with this as its pdf. sample_bsdf then evaluates all lobes. */
#define PDF_NOT_EVALUATED 1.0f

KERNEL bsdf_sample unevaluated_sample(vec3 direction) {
    bsdf_sample result;
    result.direction = direction;
    result.weight = splat3(0.0f);
    result.pdf = PDF_NOT_EVALUATED;
    result.kind = SCATTER_DIFFUSE;
    return result;
}

#endif
