/* Birefringence: the plane waves (eigenmodes) of a crystal without absorption or optical activity.
 *
 * Wave vectors are in units of the vacuum wave number. In a facet's frame they are k = (tangent, 0, q), and the crystal
 * lies towards +z. With v = (q, 0, -tangent), a wave has D = a k^2 y + b v and H = b y - a v, and Maxwell's equations
 * become
 *
 *     (T + h) a + B b = 0,    k^2 B a + (T - h) b = 0.
 *
 * T vanishes for a wave with the mean index, and h and B are as small as the birefringence. So T^2 = h^2 + k^2 B^2 is a
 * quartic in q that stays accurate where two roots nearly meet.
 *
 * `q_squared` is q^2 for a wave with the second principal index. It is passed in because, near grazing incidence, it
 * cannot be computed accurately from the tangent. */
#ifndef KERNEL_OPTICS_CRYSTAL_H
#define KERNEL_OPTICS_CRYSTAL_H

#include "kernel/math/complex.h"
#include "kernel/math/frame.h"
#include "kernel/view.h"

STRUCT(crystal) {
    frame axes;
    vec3 indices; /* the principal indices. A uniaxial crystal's first two are equal */
};

KERNEL bool is_birefringent(IN(crystal) c) { return c->indices.x != c->indices.y || c->indices.z != c->indices.y; }

/* Each axis's permittivity minus the second axis's, and the same for the inverse permittivity. */
KERNEL vec3 excess_permittivity(vec3 indices) { return (indices - indices.y) * (indices + indices.y); }
KERNEL vec3 excess_inverse(vec3 indices) {
    vec3 products = indices * indices.y;
    return -excess_permittivity(indices) / (products * products);
}

/* The wave vector k of the eigenmode with electric field `field` and energy direction `ray`. w is k^2 minus the square
 * of the second principal index. */
KERNEL vec4 wave_vector_of(IN(crystal) c, vec3 ray, vec3 field) {
    vec3 own_field = into_frame(c->axes, field), excess = excess_permittivity(c->indices) * own_field;
    float along_field = dot3(excess, own_field), along_ray = dot3(excess, into_frame(c->axes, ray));
    float squared = square(c->indices.y) + along_field, walk_off = along_ray / squared;
    return with_w((ray - field * walk_off) * k_sqrt(squared), along_field + along_ray * walk_off);
}

/* The electric field direction of the slow or the fast eigenmode whose energy runs along `ray`. */
KERNEL vec3 eigenmode_field(IN(crystal) c, vec3 ray, bool is_slow) {
    frame around = frame_around(ray);
    vec3 first = into_frame(c->axes, around.x), second = into_frame(c->axes, around.y);
    vec3 excess = excess_permittivity(c->indices);
    vec2 doubled = v2(dot3(excess, first * first - second * second) + 1e-12f, 2.0f * dot3(excess, first * second));
    vec2 turn = complex_root(is_slow ? doubled : -doubled);
    return unit_or(around.x * turn.x + around.y * turn.y, around.x);
}

/* The complex q, a and b of a wave. */
STRUCT(crystal_mode) { vec2 q, a, b; };
STRUCT(mode_pair) { crystal_mode first, second; };

KERNEL vec2 squared_length(float tangent, vec2 q) { return complex_mul(q, q) + real_number(tangent * tangent); }

/* The component of a crystal axis along v. */
KERNEL vec2 along_v(vec3 axis, float tangent, vec2 q) { return q * axis.x - real_number(tangent * axis.z); }

/* The ordinary and the extraordinary wave that propagate or decay into the crystal. */
KERNEL mode_pair uniaxial_modes(IN(crystal) c, float tangent, float q_squared) {
    vec3 axis = c->axes.z;
    float ordinary = c->indices.y, excess = excess_permittivity(c->indices).z;
    float upright = square(ordinary) + excess * square(axis.z);
    float spare = upright * (q_squared + excess) - excess * square(tangent * axis.x);
    mode_pair modes;
    modes.first.q = real_root(q_squared);
    modes.second.q = (real_root(spare) * ordinary - real_number(excess * tangent * axis.x * axis.z)) * (1.0f / upright);
    modes.first.a = along_v(axis, tangent, modes.first.q);
    modes.second.b = along_v(axis, tangent, modes.second.q);
    if (modulus2(modes.first.a) + square(axis.y) < 1e-11f) { /* along the axis, any two fields will do */
        modes.first.a = modes.second.b = real_number(0.0f);
        axis.y = 1.0f;
    }
    modes.first.b = real_number(-square(ordinary) * axis.y);
    modes.second.a = real_number(axis.y);
    return modes;
}

/* The terms of the equations above. Each is a quadratic in q, with the constant term first. */
STRUCT(wave_equation) { vec3 mean, split, coupling, k_squared; }; /* T, h, B and k^2 */

KERNEL wave_equation wave_equation_of(IN(crystal) c, float tangent, float q_squared) {
    vec3 excess = excess_inverse(c->indices);
    vec3 x = v3(c->axes.x.x, c->axes.y.x, c->axes.z.x), y = v3(c->axes.x.y, c->axes.y.y, c->axes.z.y);
    vec3 z = v3(c->axes.x.z, c->axes.y.z, c->axes.z.z) * -tangent;
    wave_equation e;
    e.k_squared = v3(tangent * tangent, 0.0f, 1.0f);
    vec3 along_y = e.k_squared * dot3(excess, y * y);
    vec3 across_y = v3(dot3(excess, z * z), 2.0f * dot3(excess, x * z), dot3(excess, x * x));
    e.mean = v3(-q_squared, 0.0f, 1.0f) * (1.0f / square(c->indices.y)) + (along_y + across_y) * 0.5f;
    e.split = (along_y - across_y) * 0.5f;
    e.coupling = v3(dot3(excess, y * z), dot3(excess, y * x), 0.0f);
    return e;
}

KERNEL vec2 quadratic(vec3 terms, vec2 x) {
    return complex_mul(x * terms.z + real_number(terms.y), x) + real_number(terms.x);
}

/* sqrt(h^2 + k^2 B^2), which equals T or -T at a root. */
KERNEL vec2 mode_gap(vec2 split, vec2 coupling, vec2 k_squared) {
    return complex_root(complex_mul(split, split) + complex_mul(k_squared, complex_mul(coupling, coupling)));
}

/* Solves T(q) = value. `side` is 1 for the inward root and -1 for the outward one. */
KERNEL vec2 solve_mean_term(vec3 mean, vec2 value, float side) {
    vec2 root = complex_root((value - real_number(mean.x)) * (4.0f * mean.z) + real_number(square(mean.y)));
    return (root * side - real_number(mean.y)) * (0.5f / mean.z);
}

/* Initial guesses for the two roots on one side. They are turned off the real axis, which the iteration could not
 * leave. */
KERNEL vec4 guessed_roots(IN(wave_equation) e, float side) {
    vec2 q = solve_mean_term(e->mean, real_number(0.0f), side);
    vec2 gap = mode_gap(quadratic(e->split, q), quadratic(e->coupling, q), quadratic(e->k_squared, q));
    gap = complex_mul(gap + real_number(1e-6f), v2(1.0f, 0.02f + 0.01f * side));
    vec2 first = solve_mean_term(e->mean, gap, side), second = solve_mean_term(e->mean, -gap, side);
    return v4(first.x, first.y, second.x, second.y);
}

#define MAX_ROOT_STEPS 40u

/* Finds the four roots q together, by the Durand-Kerner method. */
KERNEL complex4 quartic_roots(IN(wave_equation) e) {
    vec4 inward = guessed_roots(e, 1.0f), outward = guessed_roots(e, -1.0f);
    complex4 q =
        complex4_from(v4(inward.x, inward.z, outward.x, outward.z), v4(inward.y, inward.w, outward.y, outward.w));
    vec3 first = e->mean + e->split, second = e->mean - e->split;
    float scale = 1.0f / (first.z * second.z - square(e->coupling.y)), last = FAR;
    NO_UNROLL for (uint i = 0u; i < MAX_ROOT_STEPS; i++) {
        complex4 coupling = complex4_from(q.re * e->coupling.y + e->coupling.x, q.im * e->coupling.y);
        complex4 value = complex_sub4(complex_mul4(quadratic4(first, q), quadratic4(second, q)),
                                      complex_mul4(quadratic4(e->k_squared, q), complex_mul4(coupling, coupling)));
        complex4 next = rotated4(q), opposite = rotated4(next);
        complex4 change =
            complex_div4(value, complex_mul4(complex_mul4(complex_sub4(q, next), complex_sub4(q, opposite)),
                                             complex_sub4(q, rotated4(opposite))));
        q = complex4_from(q.re - change.re * scale, q.im - change.im * scale);
        float size = sum4(abs4(change.re) + abs4(change.im)) * scale;
        if (size < 1e-6f || (size < 2e-5f && size > 0.7f * last)) break;
        last = size;
    }
    return q;
}

/* A smaller imaginary part of q is taken to be rounding error. */
#define MIN_DECAY 2e-5f

/* Positive for a root whose wave decays into the crystal or carries energy into it. */
KERNEL float inwardness(IN(wave_equation) e, float q, float decay) {
    if (k_abs(decay) > MIN_DECAY) return decay;
    vec3 powers = v3(1.0f, q, q * q), slopes = v3(0.0f, 1.0f, 2.0f * q);
    float split = dot3(e->split, powers), coupling = dot3(e->coupling, powers), k_squared = dot3(e->k_squared, powers);
    float gap = k_sqrt(square(split) + k_squared * square(coupling) + 1e-30f) * sign_of(dot3(e->mean, powers));
    return dot3(e->mean, slopes) -
           (split * dot3(e->split, slopes) + coupling * (q * coupling + k_squared * e->coupling.y)) / gap;
}

KERNEL uint greatest_lane(vec4 a) {
    uint low = a.y > a.x ? 1u : 0u, high = a.w > a.z ? 3u : 2u;
    return k_max(a.z, a.w) > k_max(a.x, a.y) ? high : low;
}

KERNEL vec2 root_without_noise(complex4 roots, uint lane) {
    float decay = LANE(roots.im, lane);
    return v2(LANE(roots.re, lane), k_abs(decay) > MIN_DECAY ? decay : 0.0f);
}

/* The coefficients a and b at root `q`, on the sheet of the index surface where T has the sign of `mean`. h and B are
 * summed axis by axis, to stay accurate where they are small. */
KERNEL crystal_mode biaxial_mode(IN(crystal) c, float tangent, vec2 q, vec2 mean) {
    vec3 excess = excess_inverse(c->indices);
    vec2 k_squared = squared_length(tangent, q), first = along_v(c->axes.x, tangent, q),
         third = along_v(c->axes.z, tangent, q);
    vec2 split = (k_squared * square(c->axes.x.y) - complex_mul(first, first)) * (0.5f * excess.x) +
                 (k_squared * square(c->axes.z.y) - complex_mul(third, third)) * (0.5f * excess.z);
    vec2 coupling = first * (excess.x * c->axes.x.y) + third * (excess.z * c->axes.z.y);
    float size = k_abs(split.x) + k_abs(split.y) + k_abs(coupling.x) + k_abs(coupling.y);
    split = size > 1e-30f ? split * (1.0f / size) : real_number(1.0f);
    coupling *= 1.0f / k_max(size, 1e-30f);
    vec2 gap = mode_gap(split, coupling, k_squared);
    gap *= sign_of(dot2(gap, mean));
    bool by_first_row = dot2(gap, split) > 0.0f;
    crystal_mode mode;
    mode.a = by_first_row ? -coupling : gap - split;
    mode.b = by_first_row ? gap + split : -complex_mul(k_squared, coupling);
    return mode;
}

/* The two waves that enter a biaxial crystal. Near an optic axis the sign of T is lost in rounding, so there they are
 * assigned to opposite sheets. */
KERNEL mode_pair biaxial_modes(IN(crystal) c, float tangent, float q_squared) {
    wave_equation e = wave_equation_of(c, tangent, q_squared);
    complex4 roots = quartic_roots(REF(e));
    vec4 inward = v4(inwardness(REF(e), roots.re.x, roots.im.x), inwardness(REF(e), roots.re.y, roots.im.y),
                     inwardness(REF(e), roots.re.z, roots.im.z), inwardness(REF(e), roots.re.w, roots.im.w));
    uint best = greatest_lane(inward);
    inward -= v4(to_float(best == 0u), to_float(best == 1u), to_float(best == 2u), to_float(best == 3u)) * FAR;
    vec2 first = root_without_noise(roots, best), second = root_without_noise(roots, greatest_lane(inward));
    vec2 first_mean = quadratic(e.mean, first), second_mean = quadratic(e.mean, second);
    bool are_close = modulus2(first - second) < 1e-10f;
    if (are_close) {
        first_mean = first_mean - second_mean + real_number(1e-12f);
        second_mean = -first_mean;
    }
    mode_pair modes;
    modes.first = biaxial_mode(c, tangent, first, first_mean);
    modes.second = biaxial_mode(c, tangent, are_close ? first : second, second_mean);
    modes.first.q = first;
    modes.second.q = second;
    return modes;
}

#endif
