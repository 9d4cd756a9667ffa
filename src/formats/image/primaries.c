/* Computes and applies the matrix from a set of chromaticities to Rec. 709. */
#include "formats/image/primaries.h"

#include <float.h>
#include <math.h>

/* Chromaticities that differ by less than this are treated as equal. */
#define CHROMATICITY_TOLERANCE 5e-4

/* The Bradford matrix, from XYZ to cone responses. */
static const affine bradford = {{0.8951, -0.7502, 0.0389}, {0.2664, 1.7135, -0.0685}, {-0.1614, 0.0367, 1.0296}, 0};

static bool is_near(const double a[2], const double b[2]) {
    return fabs(a[0] - b[0]) < CHROMATICITY_TOLERANCE && fabs(a[1] - b[1]) < CHROMATICITY_TOLERANCE;
}

static bool is_same_space(const chromaticities *a, chromaticities b) {
    return is_near(a->red, b.red) && is_near(a->green, b.green) && is_near(a->blue, b.blue) &&
           is_near(a->white, b.white);
}

/* Solves m x = b by Cramer's rule. */
static dvec3 solve(const affine *m, dvec3 b) {
    return (dvec3){dvec3_dot(b, dvec3_cross(m->y, m->z)), dvec3_dot(b, dvec3_cross(m->z, m->x)),
                   dvec3_dot(b, dvec3_cross(m->x, m->y))} /
           affine_determinant(m);
}

static dvec3 xyz_of(const double xy[2]) { return (dvec3){xy[0], xy[1], 1 - xy[0] - xy[1]}; }
static dvec3 white_of(const chromaticities *c) { return xyz_of(c->white) / c->white[1]; }

static affine rgb_to_xyz(const chromaticities *c) {
    affine m = {xyz_of(c->red), xyz_of(c->green), xyz_of(c->blue), 0};
    dvec3 scale = solve(&m, white_of(c));
    return (affine){m.x * scale.x, m.y * scale.y, m.z * scale.z, 0};
}

static affine rgb_to_rec709(const chromaticities *from) {
    const chromaticities *to = &REC709_CHROMATICITIES;
    affine m = rgb_to_xyz(from), target = rgb_to_xyz(to);
    dvec3 gain = affine_vector(&bradford, white_of(to)) / affine_vector(&bradford, white_of(from));
    /* XYZ pixels are absolute colours, so their white point is not adapted. */
    if (is_same_space(from, XYZ_CHROMATICITIES)) gain = 1;
    dvec3 *columns[] = {&m.x, &m.y, &m.z};
    for (int i = 0; i < 3; i++)
        *columns[i] = solve(&target, solve(&bradford, affine_vector(&bradford, *columns[i]) * gain));
    return m;
}

void convert_to_rec709(const float_image *image, const chromaticities *from) {
    if (is_same_space(from, REC709_CHROMATICITIES)) return;
    affine m = rgb_to_rec709(from);
    if (!isnormal(affine_determinant(&m))) return;
    for (float *rgb = image->rgb; rgb < image->rgb + 3 * (size_t)image->width * image->height; rgb += 3) {
        dvec3 color = affine_vector(&m, dvec3_from(rgb));
        if (!isfinite(color.x + color.y + color.z)) continue; /* the scene warns about non-finite texels */
        for (int c = 0; c < 3; c++) rgb[c] = (float)MIN(MAX(color[c], 0), FLT_MAX);
    }
}
