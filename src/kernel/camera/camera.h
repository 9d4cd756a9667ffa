/* Camera ray generation: the pixel filter, the thin lens, and the three projections. */
#ifndef KERNEL_CAMERA_CAMERA_H
#define KERNEL_CAMERA_CAMERA_H

#include "kernel/sample/warp.h"
#include "kernel/view.h"

STRUCT(camera_ray) { vec3 origin, direction; };

/* The direction of an equirectangular camera's ray, for a point in pixels. The inverse of sky_coordinates. */
KERNEL vec3 equirect_direction(SCENE_PARAM vec2 point) {
    vec2 around = circle_point(point.x * JOB.camera.pixel_size.x - 0.5f);
    vec2 down = circle_point(0.5f * point.y * JOB.camera.pixel_size.y);
    return combine(JOB.camera.right_axis.xyz, JOB.camera.up_axis.xyz, JOB.camera.forward.xyz,
                   v3(down.y * around.y, down.x, down.y * around.x));
}

/* A camera ray's length per unit of depth along the view axis. It is 1 unless the projection is perspective. */
KERNEL float camera_slant(SCENE_PARAM vec3 direction) {
    return JOB.camera.projection == PERSPECTIVE ? 1.0f / dot3(direction, JOB.camera.forward.xyz) : 1.0f;
}

/* Importance-samples the pixel filter: a box, or (1 - r^2)^2. Returns an offset in pixels from the pixel's top left. */
KERNEL vec2 pixel_filter_sample(SCENE_PARAM vec2 u) {
    if (JOB.camera.filter_radius == 0.0f) return u;
    return circle_point(u.y) * (JOB.camera.filter_radius * safe_sqrt(1.0f - k_pow(1.0f - u.x, 1.0f / 3.0f))) + 0.5f;
}

/* `point` is in pixels from the top left of the full frame; `u` picks a point of the lens. */
KERNEL camera_ray camera_ray_at(SCENE_PARAM vec2 point, vec2 u) {
    vec3 in_frame = JOB.camera.down.xyz * point.y + (JOB.camera.right.xyz * point.x + JOB.camera.top_left.xyz);
    camera_ray ray;
    ray.origin = JOB.camera.origin.xyz;
    if (JOB.camera.projection == ORTHOGRAPHIC) {
        ray.origin += in_frame;
        ray.direction = JOB.camera.forward.xyz;
        return ray;
    }
    if (JOB.camera.projection == EQUIRECT) in_frame = equirect_direction(SCENE_ARG point);
    if (JOB.camera.lens_radius > 0.0f) {
        vec2 disc = sample_disc(u) * JOB.camera.lens_radius;
        vec3 on_lens = JOB.camera.right_axis.xyz * disc.x + JOB.camera.up_axis.xyz * disc.y;
        ray.origin += on_lens;
        in_frame -= on_lens * (1.0f / JOB.camera.focus);
    }
    ray.origin += in_frame * JOB.camera.near;
    ray.direction = unit(in_frame);
    return ray;
}

#endif
