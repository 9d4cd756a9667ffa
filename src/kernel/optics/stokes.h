/* Polarisation: Stokes and Jones vectors, and the Mueller matrices of a smooth interface between isotropic media.
 *
 * Fields vary as exp(i(k.r - wt)), p is k x s, and S3 is 2 Im(Es* Ep). By reciprocity, a camera path is polarised just
 * as light sent out from the camera would be. */
#ifndef KERNEL_OPTICS_STOKES_H
#define KERNEL_OPTICS_STOKES_H

#include "kernel/math/complex.h"
#include "kernel/math/frame.h"

STRUCT(polarisation) {
    vec3 across; /* the direction of s, which is the Stokes vector's reference axis */
    vec3 stokes; /* S1, S2 and S3, divided by S0 */
};

KERNEL polarisation polarisation_from(vec3 across, vec3 stokes) {
    polarisation light;
    light.across = across;
    light.stokes = stokes;
    return light;
}

KERNEL polarisation polarised_along(vec3 field) { return polarisation_from(field, v3(1.0f, 0.0f, 0.0f)); }

/* The field direction of light that has passed an ideal linear polariser. */
KERNEL vec3 sheet_field(vec3 axis, vec3 direction) {
    return unit_or(axis - direction * dot3(axis, direction), frame_around(direction).x);
}

/* Rotates a Stokes vector to the reference axis `across`. */
KERNEL vec3 stokes_across(polarisation light, vec3 direction, vec3 across) {
    vec2 turn = v2(dot3(light.across, across), dot3(cross3(direction, light.across), across));
    vec2 linear = complex_mul(light.stokes.xy, complex_mul(conjugate(turn), reciprocal(turn)));
    return v3(linear.x, linear.y, light.stokes.z);
}

/* The Stokes vector (S1, S2, S3, S0) of a Jones vector, which is complex s and then complex p. */
KERNEL vec4 stokes_of_jones(vec4 jones) {
    vec2 coherence = complex_mul(conjugate(jones.xy), jones.zw) * 2.0f;
    return v4(modulus2(jones.xy) - modulus2(jones.zw), coherence.x, coherence.y,
              modulus2(jones.xy) + modulus2(jones.zw));
}

/* Samples a Jones vector from partly polarised light, which is a mixture of two orthogonal pure states. */
KERNEL vec4 jones_sample(vec3 stokes, float u) {
    float degree = length3(stokes);
    vec3 pure = degree > 1e-6f ? stokes * (1.0f / degree) : v3(1.0f, 0.0f, 0.0f);
    if (2.0f * u >= 1.0f + degree) pure = -pure;
    float larger = k_sqrt(0.5f + 0.5f * k_abs(pure.x));
    vec2 lesser = pure.yz * (0.5f / larger);
    return pure.x < 0.0f ? v4(lesser.x, -lesser.y, larger, 0.0f) : v4(larger, 0.0f, lesser.x, lesser.y);
}

/* Applies a Mueller matrix that only scales s and p. Such a matrix is stored as the Stokes vector that it makes of
 * light polarised at 45 degrees. */
KERNEL vec4 mueller_apply(vec4 mueller, vec4 stokes) {
    vec2 coherence = complex_mul(mueller.yz, stokes.yz);
    return v4(mueller.w * stokes.x + mueller.x * stokes.w, coherence.x, coherence.y,
              mueller.w * stokes.w + mueller.x * stokes.x);
}

/* The Mueller matrix of Fresnel reflection. `eta` is the far side's complex index over the near side's. */
KERNEL vec4 mueller_of_reflection(float cosine, vec2 eta) {
    vec2 excess = complex_mul(eta - real_number(1.0f), eta + real_number(1.0f));
    vec2 beyond = complex_root(excess + real_number(cosine * cosine)), tilted = (excess + real_number(1.0f)) * cosine;
    vec2 s = complex_mul(real_number(cosine) - beyond, reciprocal(real_number(cosine) + beyond));
    vec2 p = complex_mul(tilted - beyond, reciprocal(tilted + beyond));
    return stokes_of_jones(v4(s.x, s.y, p.x, p.y)) * 0.5f;
}

/* The Mueller matrix of transmission into a non-absorbing medium, from that of the reflection. */
KERNEL vec4 mueller_of_refraction(vec4 reflection) {
    float passing = k_max(1.0f - reflection.w, 0.0f);
    return v4(-reflection.x, safe_sqrt((passing - reflection.x) * (passing + reflection.x)), 0.0f, passing);
}

#endif
