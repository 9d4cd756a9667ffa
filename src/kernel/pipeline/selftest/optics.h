/* Selftests of wavelengths, polarisation and crystals. */
#ifndef KERNEL_PIPELINE_SELFTEST_OPTICS_H
#define KERNEL_PIPELINE_SELFTEST_OPTICS_H

#include "kernel/material/media.h"
#include "kernel/optics/facet.h"
#include "kernel/optics/stone.h"
#include "kernel/pipeline/selftest/case.h"

/* An axis-aligned crystal. `steps` holds the first index, and the increments to the second and third. */
KERNEL crystal crystal_along_axes(vec3 steps) {
    crystal c;
    c.axes = frame_around(v3(0.0f, 0.0f, 1.0f));
    c.indices = v3(steps.x, steps.x + steps.y, steps.x + steps.y + steps.z);
    return c;
}

KERNEL selftest_results selftest_absorption(SCENE_PARAM selftest_inputs given) {
    uint band = to_uint(given.b.x * to_float(BANDS));
    crystal c = crystal_of(SCENE_ARG given.picks.w, WORLD, band);
    return ONE_RESULT(with_w(medium_transmittance(SCENE_ARG given.picks.z, given.a.w),
                             eigenmode_absorption(SCENE_ARG given.picks.w, band, REF(c), given.a.xyz)));
}

KERNEL selftest_results selftest_mueller(selftest_inputs given) {
    vec4 reflection = mueller_of_reflection(given.a.z, v2(given.a.w, k_max(given.b.w, 0.0f)));
    return results_of(reflection, mueller_apply(reflection, with_w(given.b.xyz, 1.0f)),
                      mueller_of_refraction(mueller_of_reflection(given.a.z, real_number(1.0f + given.a.w))));
}

KERNEL selftest_results selftest_stokes(selftest_inputs given) {
    polarisation light = polarisation_from(sheet_field(given.b.xyz, given.a.xyz), given.c.xyz);
    vec4 jones = jones_sample(light.stokes, given.a.w);
    return results_of(stokes_across(light, given.a.xyz, frame_around(given.a.xyz).x).xyzz, jones,
                      stokes_of_jones(jones));
}

KERNEL selftest_results selftest_eigenmodes(selftest_inputs given) {
    crystal c = crystal_along_axes(given.c.xyz);
    vec3 field = eigenmode_field(REF(c), given.a.xyz, given.a.w < 0.5f);
    return TWO_RESULTS(field.xyzz, wave_vector_of(REF(c), given.a.xyz, field));
}

KERNEL selftest_results selftest_facet(uint selftest, selftest_inputs given) {
    facet_incidence m;
    m.gem = crystal_along_axes(given.c.xyz * v3(1.0f, to_float(selftest == SELFTEST_BIAXIAL_FACET),
                                                to_float(selftest != SELFTEST_ISOTROPIC_FACET)));
    m.outside = 1.0f;
    m.direction = given.a.xyz;
    m.normal = given.b.xyz * -sign_of(dot3(given.b.xyz, m.direction));
    m.is_inside = given.c.w < 0.5f;
    m.light = polarisation_from(frame_around(m.direction).x, v3(0.3f, -0.5f, 0.4f));
    if (m.is_inside && selftest != SELFTEST_ISOTROPIC_FACET)
        m.light = polarised_along(eigenmode_field(REF(m.gem), m.direction, given.c.w < 0.25f));
    facet_result left = facet_sample(REF(m), v2(given.a.w, given.b.w));
    selftest_results results = results_of(left.direction.xyzz, left.light.across.xyzz, left.light.stokes.xyzz);
    results.choices.x = to_uint(left.crosses);
    return results;
}

KERNEL selftest_results selftest_optics(SCENE_PARAM uint selftest, selftest_inputs given) {
    switch (selftest) {
    case SELFTEST_DISPERSION:
        return TWO_RESULTS(rgb_wavelength_sample(SCENE_ARG given.a.x),
                           splat4(medium_ior(SCENE_ARG given.picks.z, dispersion_shift(given.b.x))));
    case SELFTEST_ABSORPTION: return selftest_absorption(SCENE_ARG given);
    case SELFTEST_MUELLER: return selftest_mueller(given);
    case SELFTEST_STOKES: return selftest_stokes(given);
    case SELFTEST_EIGENMODES: return selftest_eigenmodes(given);
    default: return selftest_facet(selftest, given);
    }
}

#endif
