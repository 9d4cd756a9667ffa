/* Automatic framing: places a camera so that it sees the whole subject. */
#ifndef STAGE_FRAMING_H
#define STAGE_FRAMING_H

#include "kernel/math/elementary.h"
#include "stage/steps.h"

/* A camera in render space. It looks along -z. */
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

/* The centre of the subject, in render space. */
static inline dvec3 subject_centre(const staging *s) {
    return s->layout.meshes.count > 0 ? dbox_centre(&s->subject) - s->centre : 0;
}

/* The automatic framing's field of view, with an identity pose. */
camera_view default_framing_view(double aspect, rutile_projection projection);

/* The height of the least frame that holds the subject in a parallel view, in metres. */
double span_of_subject(const staging *s, double aspect);

/* The view that frames the subject. For a turntable, it does so at every angle about the subject's centre. */
camera_view frame_whole_scene(const staging *s, double aspect, rutile_projection projection);

#endif
