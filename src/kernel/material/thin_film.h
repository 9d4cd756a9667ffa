/* Thin-film interference (iridescence). The Airy sum is a Fourier series in the optical path difference, so each term's
 * colour comes from a table (Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling of Varying
 * Iridescence", 2017). As in glTF, a metal is treated as a dielectric of the same reflectance. */
#ifndef KERNEL_MATERIAL_THIN_FILM_H
#define KERNEL_MATERIAL_THIN_FILM_H

#include "kernel/material/fresnel.h"
#include "kernel/math/lookup.h"

#define THIN_FILM_ORDERS 4u

/* One channel's reflectance. `top` has the upper interface's s and p amplitudes, and `orders` the Fourier terms. */
KERNEL float thin_film_channel(vec2 top, float inner_cosine, float bottom_eta, vec4 orders) {
    float beyond = refracted_cosine(inner_cosine, bottom_eta);
    if (beyond == 0.0f) return 1.0f;
    vec2 bottom = fresnel_amplitudes(inner_cosine, beyond, bottom_eta), round_trip = -top * bottom;
    vec2 series = round_trip * (round_trip * (round_trip * (round_trip * orders.w + orders.z) + orders.y) + orders.x);
    vec2 passing =
        (1.0f - top * top) * (1.0f - bottom * bottom) * (1.0f + 2.0f * series) / (1.0f - round_trip * round_trip);
    return saturate(1.0f - 0.5f * (passing.x + passing.y));
}

/* The RGB reflectance. Both etas are relative to the ray's side. `optical_thickness` is the film's index times its
 * thickness in nanometres. */
KERNEL vec3 thin_film_reflectance(SCENE_PARAM float cosine, float thin_film_eta, vec3 beneath_eta,
                                  float optical_thickness) {
    float inner_cosine = refracted_cosine(cosine, thin_film_eta);
    if (inner_cosine == 0.0f) return splat3(1.0f);
    vec2 top = fresnel_amplitudes(cosine, inner_cosine, thin_film_eta);
    float difference = 2.0f * optical_thickness * inner_cosine * (1.0f / THIN_FILM_MAX_OPD);
    vec4 terms[THIN_FILM_ORDERS];
    UNROLL for (uint i = 0u; i < THIN_FILM_ORDERS; i++) terms[i] =
        lookup_four(SCENE_ARG THIN_FILM_TABLE, THIN_FILM_STEPS, difference * to_float(i + 1u));
    vec3 bottom_eta = beneath_eta * (1.0f / thin_film_eta);
    return v3(thin_film_channel(top, inner_cosine, bottom_eta.x, v4(terms[0].x, terms[1].x, terms[2].x, terms[3].x)),
              thin_film_channel(top, inner_cosine, bottom_eta.y, v4(terms[0].y, terms[1].y, terms[2].y, terms[3].y)),
              thin_film_channel(top, inner_cosine, bottom_eta.z, v4(terms[0].z, terms[1].z, terms[2].z, terms[3].z)));
}

#endif
