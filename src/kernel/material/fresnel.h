/* How much a smooth interface reflects. `eta` is the far side's index over the near side's. */
#ifndef KERNEL_MATERIAL_FRESNEL_H
#define KERNEL_MATERIAL_FRESNEL_H

#include "kernel/math/vector.h"

KERNEL float f0_from_eta(float eta) { return square((eta - 1.0f) / (eta + 1.0f)); }

/* How far Schlick's curve has risen from its head-on value to its grazing one. */
KERNEL float schlick_weight(float cosine) {
    float x = saturate(1.0f - cosine);
    return square(x * x) * x;
}

STRUCT(reflectance_curve) { vec3 f0, f90; };

KERNEL reflectance_curve curve_between(vec3 f0, vec3 f90) {
    reflectance_curve curve;
    curve.f0 = f0;
    curve.f90 = f90;
    return curve;
}

KERNEL reflectance_curve curve_scaled(reflectance_curve curve, vec3 factor) {
    return curve_between(curve.f0 * factor, curve.f90 * factor);
}

KERNEL vec3 fresnel_schlick(reflectance_curve curve, float cosine) {
    return lerp3(curve.f0, curve.f90, schlick_weight(cosine));
}

/* 0 beyond the critical angle. */
KERNEL float refracted_cosine(float cosine, float eta) {
    return safe_sqrt(1.0f - (1.0f - cosine * cosine) / (eta * eta));
}

/* Fresnel's amplitudes of reflection, across the plane of incidence and along it, from the cosines on the two sides. */
KERNEL vec2 fresnel_amplitudes(float cosine, float beyond, float eta) {
    return v2(cosine - eta * beyond, eta * cosine - beyond) / v2(cosine + eta * beyond, eta * cosine + beyond);
}

/* Exact, for unpolarised light. */
KERNEL float fresnel_dielectric(float cosine, float eta) {
    float beyond = refracted_cosine(cosine, eta);
    if (beyond == 0.0f) return 1.0f;
    vec2 amplitudes = fresnel_amplitudes(cosine, beyond, eta);
    return 0.5f * (amplitudes.x * amplitudes.x + amplitudes.y * amplitudes.y);
}

/* `w` and `normal` point to the near side, and the result to the far side. */
KERNEL vec3 refracted(vec3 w, vec3 normal, float eta) {
    float cosine = dot3(w, normal);
    return normal * (cosine / eta - refracted_cosine(cosine, eta)) - w * (1.0f / eta);
}

#endif
