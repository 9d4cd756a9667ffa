/* The solids that a path is inside: up to four media in ascending order, then NONE.
 *
 * The first, which is the smallest, fills the space where solids overlap. So liquid modelled into the wall of its glass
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

/* The one of `media` that a face of `medium` leads out of, or NONE. A solid may be made of several parts, such as a
 * glass with a frosted band, so one of the same index will do. */
KERNEL uint media_match(SCENE_PARAM uvec4 media, uint medium) {
    if (media.x == medium || media.y == medium || media.z == medium || media.w == medium) return medium;
    for (; media.x != NONE; media = u4(media.y, media.z, media.w, NONE))
        if (MEDIUM(media.x).ior == MEDIUM(medium).ior) return media.x;
    return NONE;
}

/* A wavelength's colour, and its `shift` for medium_ior. */
KERNEL vec4 rgb_wavelength_sample(SCENE_PARAM float u) {
    return lookup_four(SCENE_ARG RGB_WAVELENGTH_TABLE, RGB_WAVELENGTH_STEPS, u);
}

/* By Cauchy's two-term law, with the constants of KHR_materials_dispersion. */
KERNEL float dispersion_shift(float nanometres) { return 523655.0f / square(nanometres) - 1.5168f; }

KERNEL bool medium_disperses(SCENE_PARAM uint medium) { return medium != NONE && MEDIUM(medium).spread > 0.0f; }

KERNEL float medium_ior(SCENE_PARAM uint medium, float shift) {
    return medium == NONE ? 1.0f : k_max(MEDIUM(medium).spread * shift + MEDIUM(medium).ior, 1.0f);
}

/* Beer's law. */
KERNEL vec3 medium_transmittance(SCENE_PARAM uint medium, float distance) {
    return medium == NONE ? splat3(1.0f) : transmittance_from_tau(MEDIUM(medium).extinction.xyz * distance);
}

#endif
