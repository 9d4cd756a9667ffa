/* Complex arithmetic: one number as a vec2, and four at once as a complex4. */
#ifndef KERNEL_MATH_COMPLEX_H
#define KERNEL_MATH_COMPLEX_H

#include "kernel/math/vector.h"

KERNEL vec2 real_number(float x) { return v2(x, 0.0f); }
KERNEL vec2 conjugate(vec2 a) { return v2(a.x, -a.y); }
KERNEL float modulus2(vec2 a) { return dot2(a, a); }
KERNEL vec2 complex_mul(vec2 a, vec2 b) { return v2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
KERNEL vec2 reciprocal(vec2 a) { return conjugate(a) * (1.0f / k_max(modulus2(a), 1e-37f)); }

/* Principal square roots. That of a negative real number lies along +i. */
KERNEL vec2 real_root(float x) { return x < 0.0f ? v2(0.0f, k_sqrt(-x)) : v2(k_sqrt(x), 0.0f); }
KERNEL vec2 complex_root(vec2 a) {
    if (a.y == 0.0f) return real_root(a.x);
    float larger = k_sqrt(0.5f * (k_sqrt(modulus2(a)) + k_abs(a.x)) + 1e-37f), lesser = 0.5f * a.y / larger;
    return a.x < 0.0f ? v2(k_abs(lesser), larger * sign_of(a.y)) : v2(larger, lesser);
}

STRUCT(complex4) { vec4 re, im; };

KERNEL complex4 complex4_from(vec4 re, vec4 im) {
    complex4 result;
    result.re = re;
    result.im = im;
    return result;
}

KERNEL complex4 complex_mul4(complex4 a, complex4 b) {
    return complex4_from(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

KERNEL complex4 complex_sub4(complex4 a, complex4 b) { return complex4_from(a.re - b.re, a.im - b.im); }

KERNEL complex4 complex_div4(complex4 a, complex4 b) {
    vec4 scale = 1.0f / (b.re * b.re + (b.im * b.im + 1e-37f));
    return complex_mul4(a, complex4_from(b.re * scale, -b.im * scale));
}

/* Rotates the four lanes down by one. */
KERNEL complex4 rotated4(complex4 a) { return complex4_from(a.re.yzwx, a.im.yzwx); }

/* Evaluates a quadratic with real coefficients, the constant term first. */
KERNEL complex4 quadratic4(vec3 terms, complex4 x) {
    complex4 sum = complex_mul4(complex4_from(x.re * terms.z + terms.y, x.im * terms.z), x);
    sum.re += terms.x;
    return sum;
}

#endif
