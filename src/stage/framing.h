/* Where a camera stands to see the whole scene. */
#ifndef STAGE_FRAMING_H
#define STAGE_FRAMING_H

#include "kernel/math/elementary.h"
#include "stage/steps.h"

/* The camera looks along -z. */
typedef struct shot {
    affine pose;
    double half_height; /* of the frame; in perspective, at a distance of 1 */
    rutile_projection projection;
    rutile_camera_desc lens; /* for its shift, aperture, focus, near and far */
} shot;

static inline double half_tangent(float degrees) {
    vec2 point = circle_point(degrees / 720);
    return (double)point.y / MAX(point.x, 1e-7f);
}

/* Seen from the centre. */
static inline dvec3 middle_of_scene(const staging *s) {
    return s->layout.meshes.count > 0 ? dbox_centre(&s->subject) - s->centre : 0;
}

/* The lens of the automatic framing, standing nowhere. */
shot shot_of_framing(double aspect, rutile_projection projection);

/* For a turntable, it holds at every angle about the scene's middle. */
shot shot_of_whole_scene(const staging *s, double aspect, rutile_projection projection);

#endif
