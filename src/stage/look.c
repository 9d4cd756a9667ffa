/* Applies a render's look-at and lens overrides, and derives them from a view. */
#include "stage/look.h"

static dvec3 point_from(const staging *s, const double xyz[3]) { return dvec3_of(xyz) - s->centre; }

static dvec3 target_of(const staging *s) {
    return s->desc->look.has_at ? point_from(s, s->desc->look.at) : subject_centre(s);
}

rutile_status look_at(staging *s, double tan_half_fov, camera_view *view) {
    dvec3 from = s->desc->look.has_from ? point_from(s, s->desc->look.from) : view->pose.origin;
    dvec3 back = dvec3_unit(from - target_of(s)), right = dvec3_unit((dvec3){back.z, 0, -back.x});
    if (dvec3_length(back) == 0)
        return FAIL(s->error, RUTILE_BAD_ARGUMENT, "the camera stands at the point that it should look at");
    if (dvec3_length(right) == 0) right = (dvec3){1, 0, 0};
    view->pose = (affine){right, dvec3_cross(back, right), back, from};
    view->half_height = tan_half_fov;
    if (view->projection == RUTILE_PROJECTION_ORTHOGRAPHIC) view->half_height *= dvec3_length(from - target_of(s));
    if (s->is_auto_framed) view->lens.shift[0] = view->lens.shift[1] = 0;
    s->azimuth = azimuth_of(view);
    return RUTILE_OK;
}

/* The distance to the look-at target, or else the depth of the subject's centre. If that is behind the camera, a tenth
 * of the subject's size. */
static double target_depth(const staging *s, const camera_view *view) {
    double depth = dvec3_dot(view->pose.z, view->pose.origin - target_of(s));
    if (look_aims(&s->desc->look)) return dvec3_length(view->pose.origin - target_of(s));
    double size = s->layout.meshes.count > 0 ? dvec3_length(s->subject.high - s->subject.low) : 0;
    return depth > 0 ? depth : (size > 0 ? 0.1 * size : 1);
}

void apply_focus(const staging *s, camera_view *view) {
    const rutile_look *look = &s->desc->look;
    if (look->has_aperture && view->lens.aperture == 0) view->lens.focus = (float)target_depth(s, view);
    if (look->has_aperture) view->lens.aperture = look->aperture;
    if (look->focus > 0) view->lens.focus = look->focus;
}

rutile_look look_of_view(const staging *s, const camera_view *view, double tan_half_fov, double aspect) {
    const affine *pose = &view->pose;
    bool is_parallel = view->projection == RUTILE_PROJECTION_ORTHOGRAPHIC;
    double depth = target_depth(s, view);
    dvec3 at = pose->origin - pose->z * depth,
          from = is_parallel ? at + pose->z * (view->half_height / tan_half_fov) : pose->origin;
    if (s->is_auto_framed) /* a look has no lens shift, so move its target instead */
        at += (pose->x * (view->lens.shift[0] * aspect) + pose->y * view->lens.shift[1]) * (tan_half_fov * depth);
    at += s->centre;
    from += s->centre;
    return (rutile_look){.has_from = true,
                         .has_at = true,
                         .has_aperture = true,
                         .from = {from.x, from.y, from.z},
                         .at = {at.x, at.y, at.z},
                         .fov = 720 * atan2_turns((float)tan_half_fov, 1),
                         .focus = view->lens.aperture > 0 || s->desc->look.focus > 0 ? view->lens.focus : (float)depth,
                         .aperture = view->lens.aperture};
}
