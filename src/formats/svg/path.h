/* The geometry of SVG's paths and basic shapes, and of their strokes. */
#ifndef FORMATS_SVG_PATH_H
#define FORMATS_SVG_PATH_H

#include "formats/svg/region.h"
#include "formats/svg/values.h"

/* A point that lies within a curve is smooth, so a stroke has no join there. */
typedef struct path_point {
    point2 at;
    bool starts_subpath, is_smooth;
    bool closes_subpath; /* it repeats the subpath's first point */
} path_point;

/* Subpaths, flattened into lines. Free its items. */
typedef ARRAY(path_point) flat_path;

/* ---- shapes.c ---- */

bool svg_is_shape(const svg_element *element);

/* In the shape's own user space. `viewport` is the size to which percentages refer. `page_scale` is at least the length
 * on the page of one user unit, and sets how finely curves are flattened. */
flat_path svg_flatten(svg_reader *r, const svg_element *shape, point2 viewport, double page_scale);

/* The length to which a percentage refers that is neither horizontal nor vertical. */
static inline double svg_diagonal(point2 viewport) { return point_length(viewport) / M_SQRT2; }

extent path_extent(const flat_path *path);
region path_filled(svg_reader *r, const flat_path *path, transform2 to_page, bool is_even_odd);

/* ---- stroke.c ---- */

/* The polygons whose union, by the non-zero rule, is the stroke. `stated_length` is the shape's `pathLength`, or 0. */
flat_path path_stroked(svg_reader *r, const flat_path *path, const svg_style *style, point2 viewport, double page_scale,
                       double stated_length);

#endif
