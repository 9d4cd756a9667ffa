/* The floor reflection: the subject's mirror image in a level shadow catcher, which fades with height.
 *
 * Where the mirrored ray could hit the subject, half of the catcher's samples follow it and the rest measure the
 * shadow. Such a path goes on as a camera ray, so glass alpha and the denoise features work as they do for the subject.
 * It is added to the film's reflection channels, and counts in the others only as a sample that hit the catcher. */
#ifndef KERNEL_INTEGRATOR_REFLECTION_H
#define KERNEL_INTEGRATOR_REFLECTION_H

#include "kernel/integrator/vertex.h"

/* A catcher reflects where the y of its normal is above this. */
#define LEVEL_NORMAL_Y 0.999f

/* True if the path has become a reflection, with its next ray set up. */
KERNEL bool start_reflection(SCENE_PARAM INOUT(path_state) path, IN(path_vertex) vertex) {
    if (!HAS(FEATURE_REFLECTION) || MATERIAL(vertex->material).is_catcher == 0u) return false;
    if (path->reflection != REFLECTION_NONE || path_depth(path) > 0u || largest(path->radiance) > 0.0f) return false;
    vec3 direction = path->direction * v3(1.0f, -1.0f, 1.0f);
    if (vertex->surface.geometric_normal.y < LEVEL_NORMAL_Y || direction.y < 1e-6f ||
        !ray_hits_box(vertex->surface.position, direction, JOB.reflected_low.xyz, JOB.reflected_high.xyz))
        return false;
    path->reflection = REFLECTION_SKIPPED;
    if (sampler_get_4d(SCENE_ARG path->random, DIMENSION_WAVELENGTH).z < 0.5f) return false;
    path->reflection = 0.0f;
    path->origin = spawn_ray_origin(SCENE_ARG vertex, false, direction);
    path->direction = direction;
    path->t_min = 0.0f;
    path->rays++;
    path->is_alive = true;
    if (HAS(FEATURE_SPECTRAL)) start_spectral_state(SCENE_ARG path, JOB.camera.polariser);
    return true;
}

/* Weighs a reflection by the height at which its first ray ends. True if nothing of it is left. */
KERNEL bool reflection_fades_out(SCENE_PARAM INOUT(path_state) path, float distance) {
    if (!path_is_reflection(SCENE_ARG path) || path_depth(path) > 0u) return false;
    float fade = square(saturate(1.0f - distance * path->direction.y / JOB.reflection_height));
    path->reflection = k_floor(JOB.reflection_strength * fade * REFLECTION_WEIGHT_STEPS + 0.5f);
    return path->reflection == 0.0f;
}

#endif
