/* The AgX view transform (Troy Sobotka), as in Blender 5.2. The matrices and HUE_SHIFT_KEPT come from a fit to
 * Blender's lookup table, from github.com/gmrdad82/pfx. */
#include "finish/view_transform.h"

#include "scene/affine.h"

#include <math.h>

#define LOWEST_STOP (-10.0)
#define STOPS 16.5
#define MIDDLE_GREY 0.18
#define SLOPE 2.4
#define SHOULDER_POWER 1.5
#define DISPLAY_POWER 2.4
#define HUE_SHIFT_KEPT 0.6454914 /* the fraction of the sigmoid's hue shift that is kept */

typedef dvec3 matrix_rows[3];

static const matrix_rows into_e_gamut = {
    {0.5593711, 0.3047833, 0.1358456}, {0.0762207, 0.7879718, 0.1358075}, {0.0655267, 0.1645468, 0.7699265}};
static const matrix_rows inset = {
    {1.0972609, -0.0215171, -0.0757438}, {0.0672914, 0.9824234, -0.0497148}, {0.0435486, -0.0201887, 0.9766401}};
static const matrix_rows outset = {
    {0.8618701, 0.0418798, 0.0962502}, {-0.0290852, 0.8680397, 0.1610455}, {-0.0423045, 0.0103526, 1.0319519}};

static dvec3 multiply(const matrix_rows m, dvec3 v) {
    return (dvec3){dvec3_dot(m[0], v), dvec3_dot(m[1], v), dvec3_dot(m[2], v)};
}

static dvec3 multiply_inverse(const matrix_rows m, dvec3 v) {
    dvec3 first = dvec3_cross(m[1], m[2]);
    return (first * v.x + dvec3_cross(m[2], m[0]) * v.y + dvec3_cross(m[0], m[1]) * v.z) / dvec3_dot(m[0], first);
}

static dvec3 clamp_positive(dvec3 v) { return (dvec3){fmax(v.x, 1e-10), fmax(v.y, 1e-10), fmax(v.z, 1e-10)}; }

/* One half of the sigmoid: it leaves the pivot with slope SLOPE, and reaches `rise` at a distance of `run`. */
static double shoulder(double distance, double run, double rise) {
    double scale = SLOPE * run / pow(pow(SLOPE * run / rise, SHOULDER_POWER) - 1, 1 / SHOULDER_POWER);
    return SLOPE * distance / pow(1 + pow(SLOPE * distance / scale, SHOULDER_POWER), 1 / SHOULDER_POWER);
}

static double sigmoid(double light) {
    double x = fmin(fmax((log2(light / MIDDLE_GREY) - LOWEST_STOP) / STOPS, 0), 1);
    double pivot_x = -LOWEST_STOP / STOPS, pivot_y = pow(MIDDLE_GREY, 1 / DISPLAY_POWER);
    return x > pivot_x ? pivot_y + shoulder(x - pivot_x, 1 - pivot_x, 1 - pivot_y)
                       : fmax(pivot_y - shoulder(pivot_x - x, pivot_x, pivot_y), 0);
}

static double max_component(dvec3 c) { return fmax(c.x, fmax(c.y, c.z)); }

/* The HSV hue, in units of 60 degrees. */
static double hue_of(dvec3 c) {
    double high = max_component(c), range = high + max_component(-c);
    if (range == 0) return 0;
    return high == c.x ? (c.y - c.z) / range : (high == c.y ? 2 + (c.z - c.x) / range : 4 + (c.x - c.y) / range);
}

static dvec3 with_hue(dvec3 c, double hue) {
    double low = -max_component(-c), range = max_component(c) - low;
    for (int i = 0; i < 3; i++) c[i] = low + range * fmin(fmax(2 - fabs(remainder(hue - 2 * i, 6)), 0), 1);
    return c;
}

void view_agx(float rgb[3]) {
    dvec3 wide = clamp_positive(multiply(into_e_gamut, dvec3_from(rgb))),
          display = clamp_positive(multiply(inset, wide));
    for (int i = 0; i < 3; i++) display[i] = sigmoid(display[i]);
    display = with_hue(display, hue_of(wide) + HUE_SHIFT_KEPT * remainder(hue_of(display) - hue_of(wide), 6));
    for (int i = 0; i < 3; i++) display[i] = pow(display[i], DISPLAY_POWER);
    display = multiply_inverse(into_e_gamut, multiply(outset, display));
    for (int i = 0; i < 3; i++) rgb[i] = (float)fmin(fmax(display[i], 0), 1);
}
