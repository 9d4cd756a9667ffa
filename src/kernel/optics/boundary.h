/* Where a crystal meets an isotropic medium: the four waves that one wave gives, evanescent ones included.
 *
 * In the frame of crystal.h the tangential E and H are the same on both sides. Two combinations of those four fields
 * are blind to the waves that leave through the isotropic medium, so the 4 x 4 system falls into two of 2 x 2. */
#ifndef KERNEL_OPTICS_BOUNDARY_H
#define KERNEL_OPTICS_BOUNDARY_H

#include "kernel/optics/crystal.h"

/* Complex Ex and Ey, and Hx and Hy. */
STRUCT(facet_fields) { vec4 e, h; };

STRUCT(crystal_wave) {
    facet_fields at_facet;
    vec3 field, ray; /* of any length, and meaningless if it is evanescent */
    float flux;      /* into the crystal */
};

KERNEL crystal_wave wave_of(IN(crystal) c, float tangent, crystal_mode mode) {
    float scale = 1.0f / k_max(k_abs(mode.a.x) + k_abs(mode.a.y) + k_abs(mode.b.x) + k_abs(mode.b.y), 1e-30f);
    vec2 a = mode.a * scale, b = mode.b * scale;
    vec2 x = times(b, mode.q), y = times(a, squared_length(tangent, mode.q)), z = b * -tangent, h = -times(a, mode.q);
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

/* Two waves' powers add only if they share no flux. Next to an optic axis rounding blurs their fields, and any mixture
 * of the two is a wave, so the shared part is taken out of one. Both must run. */
KERNEL crystal_wave wave_apart_from(crystal_wave wave, crystal_wave other, float tangent) {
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

/* The s and p amplitudes that such fields need to come from the isotropic side, times 2 q. */
KERNEL vec4 incoming_part(facet_fields fields, float index, vec2 q) {
    vec2 s = times(q, fields.e.zw) - fields.h.xy, p = times(q, fields.h.zw) * (-1.0f / index) - fields.e.xy * index;
    return v4(s.x, s.y, p.x, p.y);
}

STRUCT(boundary_waves) {
    crystal_wave first, second;
    vec3 outward; /* the direction of the isotropic medium's wave */
    vec4 jones;   /* of that wave */
    vec3 powers;  /* of those three, to a common scale */
};

/* The wave that arrives has `jones` if it comes from the isotropic side, or else `fields`. The other is zero. */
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
        waves.second = wave_apart_from(waves.second, waves.first, tangent);
    vec4 first = incoming_part(waves.first.at_facet, index, q), second = incoming_part(waves.second.at_facet, index, q);
    vec4 wanted = jones * (2.0f * q.x) - incoming_part(fields, index, q);
    vec2 inverse = reciprocal(times(first.xy, second.zw) - times(first.zw, second.xy));
    vec2 of_first = times(times(wanted.xy, second.zw) - times(wanted.zw, second.xy), inverse);
    vec2 of_second = times(times(first.xy, wanted.zw) - times(first.zw, wanted.xy), inverse);

    vec2 s = times(of_first, waves.first.at_facet.e.zw) + times(of_second, waves.second.at_facet.e.zw) + fields.e.zw;
    vec2 h = times(of_first, waves.first.at_facet.h.zw) + times(of_second, waves.second.at_facet.h.zw) + fields.h.zw;
    waves.jones = v4(s.x, s.y, -h.x / index, -h.y / index) - jones;
    waves.outward = v3(tangent, 0.0f, -q.x) * (1.0f / index);
    waves.powers = v3(modulus2(of_first) * waves.first.flux, modulus2(of_second) * waves.second.flux,
                      (modulus2(waves.jones.xy) + modulus2(waves.jones.zw)) * q.x);
    return waves;
}

#endif
