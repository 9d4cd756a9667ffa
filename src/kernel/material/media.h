/* The medium stack, for nested dielectrics: up to four media that a path is inside, in ascending order, then NONE.
 *
 * The first is the smallest, and has priority where solids overlap. So a liquid modelled into the wall of its glass
 * meets it at one interface, and ice or a bubble needs no hole cut for it. */
#ifndef KERNEL_MATERIAL_MEDIA_H
#define KERNEL_MATERIAL_MEDIA_H

#include "kernel/math/elementary.h"
#include "kernel/math/lookup.h"

#define MEDIUM(index) SCENE(media)[index]

KERNEL uvec4 media_enter(uvec4 media, uint medium) {
    return u4(min_uint(media.x, medium), max_uint(media.x, min_uint(media.y, medium)),
              max_uint(media.y, min_uint(media.z, medium)), max_uint(media.z, min_uint(media.w, medium)));
}

KERNEL uvec4 media_leave(uvec4 media, uint medium) {
    if (media.x == medium) return u4(media.y, media.z, media.w, NONE);
    if (media.y == medium) return u4(media.x, media.z, media.w, NONE);
    if (media.z == medium) return u4(media.x, media.y, media.w, NONE);
    return u4(media.x, media.y, media.z, media.w == medium ? NONE : media.w);
}

/* The entry of the stack that a path leaves through a face of `medium`, or NONE. A solid may have several parts, such
 * as a glass with a frosted band, so a medium of the same index also matches. */
KERNEL uint media_match(SCENE_PARAM uvec4 media, uint medium) {
    if (media.x == medium || media.y == medium || media.z == medium || media.w == medium) return medium;
    for (; media.x != NONE; media = u4(media.y, media.z, media.w, NONE))
        if (MEDIUM(media.x).ior == MEDIUM(medium).ior) return media.x;
    return NONE;
}

/* Samples a wavelength for dispersion in an RGB job. Returns its colour in xyz, and its `shift` for medium_ior in w. */
KERNEL vec4 rgb_wavelength_sample(SCENE_PARAM float u) {
    return lookup_four(SCENE_ARG RGB_WAVELENGTH_TABLE, RGB_WAVELENGTH_STEPS, u);
}

/* The index's change at a wavelength, in multiples of a medium's `dispersion`: Cauchy's law, as in
 * KHR_materials_dispersion. */
KERNEL float dispersion_shift(float nanometres) { return 523655.0f / square(nanometres) - 1.5168f; }

KERNEL bool medium_disperses(SCENE_PARAM uint medium) { return medium != NONE && MEDIUM(medium).dispersion > 0.0f; }

KERNEL float medium_ior(SCENE_PARAM uint medium, float shift) {
    return medium == NONE ? 1.0f : k_max(MEDIUM(medium).dispersion * shift + MEDIUM(medium).ior, 1.0f);
}

/* The Beer-Lambert law. */
KERNEL vec3 medium_transmittance(SCENE_PARAM uint medium, float distance) {
    return medium == NONE ? splat3(1.0f) : transmittance_from_tau(MEDIUM(medium).extinction.xyz * distance);
}

#endif
