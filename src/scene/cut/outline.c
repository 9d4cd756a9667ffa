/* Round, oval, pear, marquise, cushion and trillion girdle outlines. */
#include "scene/cut/outline.h"

#include "scene/cut/faceting.h"

#include <math.h>

enum { HALF_MAIN = CORNERS_PER_MAIN / 2, CORNERS = MAX_MAINS * CORNERS_PER_MAIN, QUARTER = CORNERS / 4 };

static dvec3 corner_of(const outline *girdle, int index) {
    int count = girdle->main_count * CORNERS_PER_MAIN;
    return girdle->corners[(index + count) % count];
}

dvec3 outline_main(const outline *girdle, int index) { return corner_of(girdle, index * CORNERS_PER_MAIN); }
dvec3 outline_halfway(const outline *girdle, int index) {
    return corner_of(girdle, index * CORNERS_PER_MAIN + HALF_MAIN);
}

static void find_normals(outline *girdle) {
    for (int i = 0; i < girdle->main_count; i++) {
        dvec3 along = corner_of(girdle, i * CORNERS_PER_MAIN + 1) - corner_of(girdle, i * CORNERS_PER_MAIN - 1);
        girdle->normals[i] = dvec3_unit(dvec3_cross(along, TO_TABLE));
    }
}

outline outline_round(int main_count) {
    outline girdle = {.main_count = main_count};
    int count = main_count * CORNERS_PER_MAIN;
    for (int i = 0; i < count; i++) girdle.corners[i] = cos_sin_degrees(360.0 * i / count) * 0.5;
    find_normals(&girdle);
    return girdle;
}

/* A point on one end of an outline. `share` runs from 0 at the tip to 1 at the widest place. */
static dvec3 point_on_end(outline_end end, double share) {
    if (!end.is_pointed) return cos_sin_degrees(90 * share) * (dvec3){end.semi_axis, 0.5, 0};
    double radius = end.semi_axis * end.semi_axis + 0.25;
    dvec3 centre = {0, 0.5 - radius, 0}, on_chord = lerp_point((dvec3){end.semi_axis, 0, 0}, (dvec3){0, 0.5, 0}, share);
    return centre + dvec3_unit(on_chord - centre) * radius;
}

outline outline_of_ends(outline_end front, outline_end back) {
    outline girdle = {.main_count = MAX_MAINS};
    for (int i = 0; i <= QUARTER; i++) {
        dvec3 ahead = point_on_end(front, (double)i / QUARTER), behind = point_on_end(back, (double)i / QUARTER);
        girdle.corners[i] = ahead;
        girdle.corners[(CORNERS - i) % CORNERS] = ahead * (dvec3){1, -1, 0};
        girdle.corners[CORNERS / 2 - i] = behind * (dvec3){-1, 1, 0};
        girdle.corners[CORNERS / 2 + i] = -behind;
    }
    find_normals(&girdle);
    /* The mains at the sides lie along the keel, also where the ends differ. */
    girdle.normals[MAX_MAINS / 4] = cos_sin_degrees(90);
    girdle.normals[3 * MAX_MAINS / 4] = cos_sin_degrees(270);
    return girdle;
}

/* `squareness` blends from a circle to the superellipse x^4 + y^4 = 1. */
outline outline_cushion(double length, double squareness) {
    outline girdle = {.main_count = MAX_MAINS};
    for (int i = 0; i < CORNERS; i++) {
        dvec3 way = cos_sin_degrees(360.0 * (i + HALF_MAIN) / CORNERS);
        double product = way.x * way.y;
        girdle.corners[i] = way * (dvec3){length, 1, 0} * 0.5 / sqrt(sqrt(1 - 2 * squareness * product * product));
    }
    find_normals(&girdle);
    return girdle;
}

/* The sides are parabolas, and a point lies towards +y. */
outline outline_trillion(double bulge) {
    enum { SIDES = 3, HALVES = 4, PER_SIDE = HALVES * HALF_MAIN };
    static const double meets[HALVES + 1] = {0, 0.2, 0.5, 0.8, 1}; /* of the facets on a side */
    double side = 1 / (sqrt(0.75) + bulge), radius = side / sqrt(3);
    outline girdle = {.main_count = 2 * SIDES};
    for (int i = 0; i < SIDES * PER_SIDE; i++) {
        int from_point = i + HALF_MAIN, which = from_point / PER_SIDE, half = from_point / HALF_MAIN % HALVES;
        double share = meets[half] + (meets[half + 1] - meets[half]) * (i % HALF_MAIN) / HALF_MAIN;
        double start = 90 + 120 * which, out = 4 * bulge * side * share * (1 - share);
        girdle.corners[i] = lerp_point(cos_sin_degrees(start), cos_sin_degrees(start + 120), share) * radius +
                            cos_sin_degrees(start + 60) * out;
    }
    find_normals(&girdle);
    return girdle;
}
