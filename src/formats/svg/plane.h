/* Points, boxes and affine transforms in two dimensions. */
#ifndef FORMATS_SVG_PLANE_H
#define FORMATS_SVG_PLANE_H

#include <math.h>
#include <stdbool.h>

typedef double point2 __attribute__((ext_vector_type(2)));

static inline double point_dot(point2 a, point2 b) { return a.x * b.x + a.y * b.y; }
static inline double point_cross(point2 a, point2 b) { return a.x * b.y - a.y * b.x; }
static inline double point_length(point2 a) { return sqrt(point_dot(a, a)); }
static inline point2 point_unit(point2 a) { return a / point_length(a); }
static inline point2 point_perpendicular(point2 a) { return (point2){-a.y, a.x}; }
static inline point2 point_at_angle(double radians) { return (point2){cos(radians), sin(radians)}; }
static inline bool points_equal(point2 a, point2 b) { return a.x == b.x && a.y == b.y; }

typedef struct extent {
    point2 low, high;
} extent;

#define NO_EXTENT ((extent){INFINITY, -INFINITY})

static inline extent extent_with(extent e, point2 p) {
    return (extent){{fmin(e.low.x, p.x), fmin(e.low.y, p.y)}, {fmax(e.high.x, p.x), fmax(e.high.y, p.y)}};
}

static inline extent extents_joined(extent a, extent b) {
    return b.low.x <= b.high.x ? extent_with(extent_with(a, b.low), b.high) : a;
}

static inline bool extents_touch(extent a, extent b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline bool extent_holds(extent outer, extent inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && inner.high.x <= outer.high.x &&
           inner.high.y <= outer.high.y;
}

/* Corners 0 to 3 go round the box. */
static inline point2 extent_corner(extent e, int corner) {
    return (point2){corner == 1 || corner == 2 ? e.high.x : e.low.x, corner >= 2 ? e.high.y : e.low.y};
}

static inline double extent_longer_side(extent e) { return fmax(e.high.x - e.low.x, e.high.y - e.low.y); }

/* The images of the two axes, and of the origin. */
typedef struct transform2 {
    point2 x, y, origin;
} transform2;

static inline transform2 transform_scaled(point2 scale, point2 origin) {
    return (transform2){{scale.x, 0}, {0, scale.y}, origin};
}

static inline point2 transform_vector(transform2 t, point2 v) { return t.x * v.x + t.y * v.y; }
static inline point2 transform_point(transform2 t, point2 p) { return transform_vector(t, p) + t.origin; }

/* Applies `inner` first. */
static inline transform2 transform_within(transform2 outer, transform2 inner) {
    return (transform2){transform_vector(outer, inner.x), transform_vector(outer, inner.y),
                        transform_point(outer, inner.origin)};
}

static inline bool transform_is_invertible(transform2 t) { return isnormal(point_cross(t.x, t.y)); }

static inline transform2 transform_inverse(transform2 t) {
    double determinant = point_cross(t.x, t.y);
    transform2 inverse = {(point2){t.y.y, -t.x.y} / determinant, (point2){-t.y.x, t.x.x} / determinant, 0};
    inverse.origin = -transform_vector(inverse, t.origin);
    return inverse;
}

/* Maps the unit square onto a box. */
static inline transform2 transform_onto(extent e) { return transform_scaled(e.high - e.low, e.low); }

static inline extent extent_transformed(extent e, transform2 t) {
    extent moved = NO_EXTENT;
    for (int corner = 0; corner < 4; corner++) moved = extent_with(moved, transform_point(t, extent_corner(e, corner)));
    return moved;
}

#endif
