/* Fresnel reflectance and refraction at a smooth interface. `eta` is the far side's index over the near side's. */
#ifndef KERNEL_MATERIAL_FRESNEL_H
#define KERNEL_MATERIAL_FRESNEL_H

#include "kernel/math/vector.h"

KERNEL float f0_from_eta(float eta) { return square((eta - 1.0f) / (eta + 1.0f)); }

/* Schlick's (1 - cosine)^5: the weight of f90, the grazing reflectance, against f0, the reflectance at normal
 * incidence. */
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

/* The cosine of the refracted direction, by Snell's law. 0 for total internal reflection. */
KERNEL float refracted_cosine(float cosine, float eta) {
    return safe_sqrt(1.0f - (1.0f - cosine * cosine) / (eta * eta));
}

/* Fresnel's amplitude coefficients of reflection, s in x and p in y. `beyond` is the refracted cosine. */
KERNEL vec2 fresnel_amplitudes(float cosine, float beyond, float eta) {
    return v2(cosine - eta * beyond, eta * cosine - beyond) / v2(cosine + eta * beyond, eta * cosine + beyond);
}

/* The exact Fresnel reflectance for unpolarised light. */
KERNEL float fresnel_dielectric(float cosine, float eta) {
    float beyond = refracted_cosine(cosine, eta);
    if (beyond == 0.0f) return 1.0f;
    vec2 amplitudes = fresnel_amplitudes(cosine, beyond, eta);
    return 0.5f * (amplitudes.x * amplitudes.x + amplitudes.y * amplitudes.y);
}

/* The refracted direction. `w` and `normal` point to the near side, and the result to the far side. */
KERNEL vec3 refracted(vec3 w, vec3 normal, float eta) {
    float cosine = dot3(w, normal);
    return normal * (cosine / eta - refracted_cosine(cosine, eta)) - w * (1.0f / eta);
}

#endif
