/* Where a camera stands to see the whole scene. */
#ifndef STAGE_FRAMING_H
#define STAGE_FRAMING_H

#include "kernel/math/elementary.h"
#include "stage/steps.h"

/* The camera looks along -z. */
typedef struct camera_view {
    affine pose;
    double half_height; /* of the frame; in perspective, at a distance of 1 */
    rutile_projection projection;
    rutile_camera_desc lens; /* for its shift, aperture, focus, near and far */
} camera_view;

static inline double tan_half_angle(float degrees) {
    vec2 point = circle_point(degrees / 720);
    return (double)point.y / MAX(point.x, 1e-7f);
}

/* Seen from the centre. */
static inline dvec3 subject_centre(const staging *s) {
    return s->layout.meshes.count > 0 ? dbox_centre(&s->subject) - s->centre : 0;
}

/* The lens of the automatic framing, standing nowhere. */
camera_view default_framing_view(double aspect, rutile_projection projection);

/* For a turntable, it holds at every angle about the scene's middle. */
camera_view frame_whole_scene(const staging *s, double aspect, rutile_projection projection);

#endif
