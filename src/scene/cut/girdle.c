/* Finds the girdle. The square root of a convex solid's cross-section area is concave in height (the Brunn-Minkowski
 * theorem), so the area has one peak or plateau, which a ternary search finds. */
#include "scene/cut/girdle.h"

enum { SEARCH_STEPS = 50 };

/* Relative to the largest area, and to the cut's width. */
#define AREA_TOLERANCE 1e-7
#define INSIDE_TOLERANCE 1e-6

static double section_area(const polyhedron *solid, double z) {
    dvec3 origin = {solid->vertices.items[0].x, solid->vertices.items[0].y, z};
    double area = 0;
    for (const polyhedron_face *face = solid->faces.items; face < solid->faces.items + solid->faces.count; face++) {
        dvec3 falling = 0, rising = 0, from = polyhedron_corner(solid, face, 0) - origin;
        for (uint32_t corner = 1; corner <= face->corner_count; corner++) {
            dvec3 to = polyhedron_corner(solid, face, corner) - origin;
            if ((from.z > 0) != (to.z > 0))
                *(to.z > 0 ? &rising : &falling) = from + (to - from) * (from.z / (from.z - to.z));
            from = to;
        }
        area += dvec3_cross(falling, rising).z / 2;
    }
    return area;
}

static double height_of_largest(const polyhedron *solid, double low, double high) {
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double third = (high - low) / 3;
        if (section_area(solid, low + third) < section_area(solid, high - third))
            low += third;
        else
            high -= third;
    }
    return (low + high) / 2;
}

static double end_of_plateau(const polyhedron *solid, double least_area, double on, double off) {
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double middle = (on + off) / 2;
        *(section_area(solid, middle) >= least_area ? &on : &off) = middle;
    }
    return on;
}

static bool contains_point(const rutile_cut_info *info, dvec3 point) {
    for (const rutile_facet *facet = info->facets; facet < info->facets + info->facet_count; facet++)
        if (dvec3_dot(facet_normal(facet), point) > facet->distance + INSIDE_TOLERANCE * info->width) return false;
    return true;
}

dvec3 girdle_middle(const rutile_cut *cut) {
    const polyhedron *solid = &cut->solid;
    double low = cut->bounds.low.z, high = cut->bounds.high.z, peak = height_of_largest(solid, low, high);
    double least_area = (1 - AREA_TOLERANCE) * section_area(solid, peak);
    double z = (end_of_plateau(solid, least_area, peak, low) + end_of_plateau(solid, least_area, peak, high)) / 2;
    dvec3 on_axis = {0, 0, z};
    return contains_point(&cut->info, on_axis) ? on_axis : (dvec3){cut->info.centroid[0], cut->info.centroid[1], z};
}
