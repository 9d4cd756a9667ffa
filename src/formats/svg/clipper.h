/* A C interface to the Clipper library's Boolean operations on polygons. */
#ifndef FORMATS_SVG_CLIPPER_H
#define FORMATS_SVG_CLIPPER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct clipper_polygon {
    const double *coordinates; /* x and y of each point, as whole numbers */
    size_t count;              /* of points */
    bool is_clip;              /* it belongs to the second operand */
} clipper_polygon;

/* All but the last fill their operands by the non-zero rule. */
typedef enum clipper_operation {
    CLIPPER_UNION,
    CLIPPER_INTERSECTION,
    CLIPPER_DIFFERENCE,
    CLIPPER_FILL_EVEN_ODD
} clipper_operation;

typedef enum clipper_result { CLIPPER_DONE, CLIPPER_OUT_OF_MEMORY, CLIPPER_FAILED } clipper_result;

/* Gives room for the coordinates of one polygon of the result. NULL counts as a lack of memory. */
typedef double *clipper_output(void *user, size_t count);

clipper_result clipper_run(clipper_operation operation, const clipper_polygon *polygons, size_t count,
                           clipper_output *output, void *user);

#endif
