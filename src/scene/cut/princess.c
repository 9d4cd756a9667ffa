/* The princess: a square whose facets fan out from the girdle's corners to points over the middles of its sides. */
#include "scene/cut/styles.h"

#include <math.h>

/* The slope of the star facets, relative to the facets below them. */
#define STAR_SLOPE 0.6

/* From the axis to the middle of a side, and from there to a corner. */
typedef struct side {
    dvec3 out, along;
} side;

/* A corner at height z of the girdle's outline, scaled by `scale`. `sign`, 1 or -1, picks the end of the side. */
static dvec3 corner_of(side edge, double sign, double scale, double z) {
    return at_height((edge.out + edge.along * sign) * scale, z);
}

/* Returns the table's height. */
static double add_crown_side(const proportions *params, side edge, facet_list *list) {
    double base = params->girdle / 2, rise = (1 - params->table) / 2 * tan_degrees(params->crown_angle);
    dvec3 tip =
        at_height(edge.out * (params->table + (1 - params->table) * params->star), base + rise * (1 - params->star));
    double top = tip.z + rise * params->star * STAR_SLOPE;
    facet_through(list, "star", corner_of(edge, -1, params->table, top), corner_of(edge, 1, params->table, top), tip);
    for (int sign = -1; sign <= 1; sign += 2)
        facet_through(list, "bezel", corner_of(edge, sign, 1, base), corner_of(edge, sign, params->table, top), tip);
    facet_through(list, "upper_girdle", corner_of(edge, -1, 1, base), corner_of(edge, 1, 1, base), tip);
    return top;
}

/* Adds one side's facets from the culet up to the girdle: a pavilion main facet, the pairs of chevron facets and the
 * lower girdle facet. Along the middle of the side, the slope grows by the same step from each to the next. */
static void add_pavilion_side(const proportions *params, side edge, double depth, facet_list *list) {
    int bands = (int)params->chevrons + 1;
    double base = -params->girdle / 2, band = (1 - params->lower_girdle) / bands, main_rise = depth / 2;
    double rise_step = (depth - main_rise) / (band * bands * (bands - 1) / 2 + params->lower_girdle * bands);
    dvec3 left = corner_of(edge, 1, 1, base), right = corner_of(edge, -1, 1, base), low = {0, 0, base - depth};
    for (int i = 0; i < bands; i++) {
        dvec3 high = low + at_height(edge.out, main_rise + rise_step * i) * band;
        facet_through(list, i == 0 ? "pavilion" : "chevron", left, low, high);
        if (i > 0) facet_through(list, "chevron", right, low, high);
        low = high;
    }
    facet_through(list, "lower_girdle", left, right, low);
}

rutile_status style_princess(const proportions *params, facet_list *list, rutile_error *error) {
    (void)error;
    dvec3 half = {params->length / 2, 0.5, 0};
    double depth = tan_degrees(params->pavilion_angle) * params->length / sqrt(1 + params->length * params->length),
           top = 0;
    for (int i = 0; i < 4; i++) {
        side edge = {cos_sin_degrees(90 * i) * half, cos_sin_degrees(90 * i + 90) * half};
        top = add_crown_side(params, edge, list);
        facet_facing(list, "girdle", edge.out, edge.out);
        add_pavilion_side(params, edge, depth, list);
    }
    facet_facing(list, "table", TO_TABLE, TO_TABLE * top);
    if (params->culet > 0)
        facet_facing(list, "culet", -TO_TABLE, -TO_TABLE * (params->girdle / 2 + depth * (1 - params->culet / 2)));
    return RUTILE_OK;
}
