/* Reflection and refraction of polarised light at a gem's facet: one outgoing wave is sampled by its power. Inside a
 * birefringent gem a path is one eigenmode: it follows the Poynting vector, and is polarised along the mode's field. */
#ifndef KERNEL_OPTICS_FACET_H
#define KERNEL_OPTICS_FACET_H

#include "kernel/optics/boundary.h"
#include "kernel/optics/stokes.h"

STRUCT(facet_incidence) {
    crystal gem;
    float outside; /* the refractive index outside the gem */
    vec3 normal;   /* on the side that the light comes from */
    vec3 direction;
    polarisation light;
    bool is_inside;
};

STRUCT(facet_result) {
    vec3 direction;
    polarisation light;
    bool crosses;
};

/* The direction of s polarisation, perpendicular to the plane of incidence. */
KERNEL vec3 s_direction(vec3 normal, vec3 wave_vector) {
    vec3 across = exact_cross(normal, wave_vector);
    float squared = dot3(across, across);
    return squared > 1e-20f ? across * (1.0f / k_sqrt(squared)) : frame_around(normal).x;
}

KERNEL facet_result isotropic_facet(IN(facet_incidence) m, float u) {
    float eta = m->is_inside ? m->outside / m->gem.indices.y : m->gem.indices.y / m->outside;
    float cosine = saturate(-dot3(m->direction, m->normal)), beyond = (eta - 1.0f) * (eta + 1.0f) + cosine * cosine;
    vec3 across = s_direction(m->normal, m->direction);
    vec4 arriving = with_w(stokes_across(m->light, m->direction, across), 1.0f);
    vec4 reflection = mueller_of_reflection(cosine, real_number(eta)), leaving = mueller_apply(reflection, arriving);
    facet_result result;
    result.crosses = beyond > 0.0f && u >= leaving.w;
    if (result.crosses) leaving = mueller_apply(mueller_of_refraction(reflection), arriving);
    result.direction = unit(m->direction + m->normal * (cosine + (result.crosses ? -k_sqrt(beyond) : cosine)));
    vec3 stokes = leaving.xyz * (1.0f / k_max(leaving.w, 1e-12f));
    result.light = polarisation_from(across, stokes * (1.0f / k_sqrt(k_max(dot3(stokes, stokes), 1.0f))));
    return result;
}

STRUCT(facet_waves) {
    frame axes; /* the facet's frame, as crystal.h defines it */
    boundary_waves waves;
};

/* The waves that leave a birefringent facet. For light from outside, `u` samples a pure polarisation state. */
KERNEL facet_waves crystal_facet_waves(IN(facet_incidence) m, float u) {
    float index = m->gem.indices.y, contrast = (m->outside - index) * (m->outside + index);
    vec4 arriving = m->is_inside ? wave_vector_of(REF(m->gem), m->direction, m->light.across)
                                 : with_w(m->direction * m->outside, contrast);
    facet_waves found;
    found.axes.z = m->is_inside ? m->normal : -m->normal;
    found.axes.y = s_direction(found.axes.z, arriving.xyz);
    found.axes.x = cross3(found.axes.y, found.axes.z);
    crystal own = m->gem;
    own.axes.x = into_frame(found.axes, m->gem.axes.x);
    own.axes.y = into_frame(found.axes, m->gem.axes.y);
    own.axes.z = into_frame(found.axes, m->gem.axes.z);
    vec3 k = into_frame(found.axes, arriving.xyz);
    bool is_steep = k_abs(k.z) > k.x; /* the smaller component has the smaller rounding error */
    float q_squared = is_steep ? (index - k.x) * (index + k.x) : k.z * k.z - arriving.w;

    facet_fields fields;
    fields.e = fields.h = splat4(0.0f);
    vec4 jones = splat4(0.0f);
    vec2 q = real_number(k_max(k.z, 1e-6f));
    if (m->is_inside) {
        vec3 e = into_frame(found.axes, m->light.across), h = cross3(k, e);
        fields.e = v4(e.x, 0.0f, e.y, 0.0f);
        fields.h = v4(h.x, 0.0f, h.y, 0.0f);
        q = real_root(is_steep ? (m->outside - k.x) * (m->outside + k.x) : q_squared + contrast);
    } else {
        jones = jones_sample(stokes_across(m->light, m->direction, found.axes.y), u);
    }
    found.waves = boundary_solve(REF(own), m->outside, k.x, q_squared, q, jones, fields);
    return found;
}

KERNEL facet_result crystal_facet(IN(facet_incidence) m, vec2 u) {
    facet_waves found = crystal_facet_waves(m, u.x);
    vec3 powers = found.waves.powers;
    float inner = powers.x + powers.y, total = inner + powers.z, sampled = u.y * total;
    facet_result result;
    if (!(total > 1e-30f && total < FAR)) { /* at grazing incidence no wave has flux: reflect in the same mode */
        result.crosses = false;
        result.direction = unit(mirrored(-m->direction, m->normal));
        vec3 slow = eigenmode_field(REF(m->gem), result.direction, true);
        result.light =
            polarised_along(square(dot3(slow, m->light.across)) > 0.5f ? slow : cross3(result.direction, slow));
    } else if (sampled < inner || powers.z == 0.0f) {
        bool is_first = sampled < powers.x || powers.y == 0.0f;
        result.crosses = !m->is_inside;
        result.direction = unit(out_of_frame(found.axes, is_first ? found.waves.first.ray : found.waves.second.ray));
        result.light = polarised_along(
            unit(out_of_frame(found.axes, is_first ? found.waves.first.field : found.waves.second.field)));
    } else {
        vec4 stokes = stokes_of_jones(found.waves.jones);
        result.crosses = m->is_inside;
        result.direction = unit(out_of_frame(found.axes, found.waves.outward));
        result.light = polarisation_from(found.axes.y, stokes.xyz * (1.0f / stokes.w));
    }
    return result;
}

KERNEL facet_result facet_sample(IN(facet_incidence) m, vec2 u) {
    if (is_birefringent(REF(m->gem))) return crystal_facet(m, u);
    return isotropic_facet(m, u.y);
}

#endif
