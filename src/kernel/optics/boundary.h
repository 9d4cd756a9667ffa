/* Maxwell's boundary conditions between a crystal and an isotropic medium: the amplitudes of the four waves, some
 * perhaps evanescent, that one incident wave gives.
 *
 * In the frame of crystal.h, the tangential E and H are continuous. Two combinations of those four components do not
 * depend on the waves that leave through the isotropic medium, so the 4 x 4 system splits into two of 2 x 2. */
#ifndef KERNEL_OPTICS_BOUNDARY_H
#define KERNEL_OPTICS_BOUNDARY_H

#include "kernel/optics/crystal.h"

/* The tangential fields at a facet: complex Ex and Ey, and complex Hx and Hy. */
STRUCT(facet_fields) { vec4 e, h; };

STRUCT(crystal_wave) {
    facet_fields at_facet;
    vec3 field, ray; /* E and the Poynting vector, not normalised; invalid if evanescent */
    float flux;      /* the power into the crystal */
};

KERNEL crystal_wave wave_of(IN(crystal) c, float tangent, crystal_mode mode) {
    float scale = 1.0f / k_max(k_abs(mode.a.x) + k_abs(mode.a.y) + k_abs(mode.b.x) + k_abs(mode.b.y), 1e-30f);
    vec2 a = mode.a * scale, b = mode.b * scale;
    vec2 x = complex_mul(b, mode.q), y = complex_mul(a, squared_length(tangent, mode.q)), z = b * -tangent,
         h = -complex_mul(a, mode.q);
    vec3 excess = excess_inverse(c->indices), re = v3(x.x, y.x, z.x), im = v3(x.y, y.y, z.y);
    float inverse = 1.0f / square(c->indices.y);
    re = re * inverse + c->axes.x * (excess.x * dot3(c->axes.x, re)) + c->axes.z * (excess.z * dot3(c->axes.z, re));
    im = im * inverse + c->axes.x * (excess.x * dot3(c->axes.x, im)) + c->axes.z * (excess.z * dot3(c->axes.z, im));
    crystal_wave wave;
    wave.at_facet.e = v4(re.x, im.x, re.y, im.y);
    wave.at_facet.h = v4(h.x, h.y, b.x, b.y);
    wave.field = re;
    wave.ray = cross3(re, v3(h.x, b.x, a.x * tangent));
    wave.flux = mode.q.y == 0.0f ? k_max(wave.ray.z, 0.0f) : 0.0f;
    return wave;
}

/* Makes `wave` orthogonal to `other`, so that their powers add. Near an optic axis rounding mixes their fields, but
 * there any mixture is also an eigenmode. Neither wave may be evanescent. */
KERNEL crystal_wave orthogonalised_wave(crystal_wave wave, crystal_wave other, float tangent) {
    float shared_flux = (wave.field.x * other.at_facet.h.z - wave.field.y * other.at_facet.h.x) +
                        (other.field.x * wave.at_facet.h.z - other.field.y * wave.at_facet.h.x);
    float part = 0.5f * shared_flux / other.flux;
    wave.at_facet.e -= other.at_facet.e * part;
    wave.at_facet.h -= other.at_facet.h * part;
    wave.field -= other.field * part;
    wave.ray = cross3(wave.field, v3(wave.at_facet.h.x, wave.at_facet.h.z, wave.field.y * tangent));
    wave.flux = k_max(wave.ray.z, 0.0f);
    return wave;
}

/* The s and p amplitudes, times 2 q, of the wave from the isotropic side that would produce these fields. */
KERNEL vec4 incoming_part(facet_fields fields, float index, vec2 q) {
    vec2 s = complex_mul(q, fields.e.zw) - fields.h.xy,
         p = complex_mul(q, fields.h.zw) * (-1.0f / index) - fields.e.xy * index;
    return v4(s.x, s.y, p.x, p.y);
}

STRUCT(boundary_waves) {
    crystal_wave first, second;
    vec3 outward; /* the direction of the wave that leaves through the isotropic medium */
    vec4 jones;   /* that wave's Jones vector */
    vec3 powers;  /* of the first, second and outward waves, to a common scale */
};

/* Solves for the outgoing waves. The incident wave is `jones` if it comes from the isotropic side, or else `fields`;
 * the other must be zero. */
KERNEL boundary_waves boundary_solve(IN(crystal) c, float index, float tangent, float q_squared, vec2 q, vec4 jones,
                                     facet_fields fields) {
    mode_pair modes;
    if (c->indices.x == c->indices.y)
        modes = uniaxial_modes(c, tangent, q_squared);
    else
        modes = biaxial_modes(c, tangent, q_squared);
    boundary_waves waves;
    waves.first = wave_of(c, tangent, modes.first);
    waves.second = wave_of(c, tangent, modes.second);
    if (k_abs(modes.first.q.x - modes.second.q.x) < 1e-3f && k_min(waves.first.flux, waves.second.flux) > 1e-6f)
        waves.second = orthogonalised_wave(waves.second, waves.first, tangent);
    vec4 first = incoming_part(waves.first.at_facet, index, q), second = incoming_part(waves.second.at_facet, index, q);
    vec4 wanted = jones * (2.0f * q.x) - incoming_part(fields, index, q);
    vec2 inverse = reciprocal(complex_mul(first.xy, second.zw) - complex_mul(first.zw, second.xy));
    vec2 of_first = complex_mul(complex_mul(wanted.xy, second.zw) - complex_mul(wanted.zw, second.xy), inverse);
    vec2 of_second = complex_mul(complex_mul(first.xy, wanted.zw) - complex_mul(first.zw, wanted.xy), inverse);

    vec2 s = complex_mul(of_first, waves.first.at_facet.e.zw) + complex_mul(of_second, waves.second.at_facet.e.zw) +
             fields.e.zw;
    vec2 h = complex_mul(of_first, waves.first.at_facet.h.zw) + complex_mul(of_second, waves.second.at_facet.h.zw) +
             fields.h.zw;
    waves.jones = v4(s.x, s.y, -h.x / index, -h.y / index) - jones;
    waves.outward = v3(tangent, 0.0f, -q.x) * (1.0f / index);
    waves.powers = v3(modulus2(of_first) * waves.first.flux, modulus2(of_second) * waves.second.flux,
                      (modulus2(waves.jones.xy) + modulus2(waves.jones.zw)) * q.x);
    return waves;
}

#endif
