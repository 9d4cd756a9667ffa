/* Conversion between a camera view and a rutile_look (an eye, a target and a lens). */
#ifndef STAGE_LOOK_H
#define STAGE_LOOK_H

#include "stage/framing.h"

static inline bool look_aims(const rutile_look *look) { return look->has_from || look->has_at; }

/* The side from which a view looks, in degrees. */
static inline float azimuth_of(const camera_view *view) {
    return 360 * atan2_turns((float)-view->pose.x.z, (float)view->pose.x.x);
}

/* Places and aims `view` as the render's look says. `tan_half_fov` is the tangent of half the vertical field of
 * view. */
rutile_status look_at(staging *s, double tan_half_fov, camera_view *view);

void apply_focus(const staging *s, camera_view *view);
rutile_look look_of_view(const staging *s, const camera_view *view, double tan_half_fov, double aspect);

#endif
