/* Transforms for test scenes. */
#include "support/poses.h"

affine pose_at(dvec3 centre, dvec3 half_size) {
    return (affine){{half_size.x, 0, 0}, {0, half_size.y, 0}, {0, 0, half_size.z}, centre};
}

static dvec3 turned(dvec3 v, dvec3 axis, double angle) {
    return v * cos(angle) + dvec3_cross(axis, v) * sin(angle) + axis * (dvec3_dot(axis, v) * (1 - cos(angle)));
}

affine pose_turned(dvec3 axis, double degrees) {
    dvec3 about = dvec3_unit(axis);
    double angle = radians(degrees);
    return (affine){turned(xyz(1, 0, 0), about, angle),
                    turned(xyz(0, 1, 0), about, angle),
                    turned(xyz(0, 0, 1), about, angle),
                    {0, 0, 0}};
}

affine pose_looking(dvec3 from, dvec3 target) {
    dvec3 back = dvec3_unit(from - target), up = fabs(back.y) > 0.999 ? xyz(0, 0, -1) : xyz(0, 1, 0);
    dvec3 right = dvec3_unit(dvec3_cross(up, back));
    return (affine){right, dvec3_cross(back, right), back, from};
}

affine pose_within(affine outer, affine inner) { return affine_compose(&outer, &inner); }
