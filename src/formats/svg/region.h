/* Regions of an SVG's page, and Boolean operations on them. Coordinates on the page are whole numbers, with Y down. */
#ifndef FORMATS_SVG_REGION_H
#define FORMATS_SVG_REGION_H

#include "formats/svg/clipper.h"
#include "formats/svg/plane.h"
#include "formats/svg/reader.h"

#define PAGE_SIDE 0x1p26 /* the page's longer side: finer than the floats that the kernel gets */

/* How far a line may stray from a curve of a shape of this size. It is a hundred thousandth of a shape that fills the
 * page, and a ten thousandth of one that is a hundred times smaller. */
static inline double page_tolerance(double size) { return fmax(1e-5 * sqrt(PAGE_SIDE * fmin(size, PAGE_SIDE)), 4); }

point2 page_rounded(point2 p);

typedef struct contour {
    const point2 *points;
    size_t count;
    extent bounds;
} contour;

typedef ARRAY(contour) contour_list;

contour contour_of(const point2 *points, size_t count);

/* Contours that do not cross, with holes turning the other way. A region never changes, so it may be shared. */
typedef struct region {
    const contour *contours;
    size_t count; /* 0 if it is empty */
    extent bounds;
} region;

/* What any contours enclose. */
region region_filled(svg_reader *r, const contour *contours, size_t count, bool is_even_odd);

region region_of_box(svg_reader *r, extent box, transform2 to_page);
region region_intersection(svg_reader *r, region a, region b);
region region_difference(svg_reader *r, region a, region b);
region region_union(svg_reader *r, region a, region b);

#endif
