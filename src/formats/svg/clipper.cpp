#include <new>
#include <polyclipping/clipper.hpp>

extern "C" {
#include "formats/svg/clipper.h"
}

using namespace ClipperLib;

/* Returns false if the polygon has no area, so that Clipper drops it. */
static bool add_polygon(Clipper &clipper, const clipper_polygon &polygon) {
    Path path(polygon.count);
    for (size_t i = 0; i < polygon.count; i++)
        path[i] = IntPoint((cInt)polygon.coordinates[2 * i], (cInt)polygon.coordinates[2 * i + 1]);
    return clipper.AddPath(path, polygon.is_clip ? ptClip : ptSubject, true);
}

clipper_result clipper_run(clipper_operation operation, const clipper_polygon *polygons, size_t count,
                           clipper_output *output, void *user) try {
    static const ClipType types[] = {ctUnion, ctIntersection, ctDifference, ctUnion};
    Clipper clipper;
    bool has_input = false;
    for (size_t i = 0; i < count; i++) has_input |= add_polygon(clipper, polygons[i]);
    Paths result;
    PolyFillType rule = operation == CLIPPER_FILL_EVEN_ODD ? pftEvenOdd : pftNonZero;
    if (has_input && !clipper.Execute(types[operation], result, rule, rule)) return CLIPPER_FAILED;
    for (const Path &path : result) {
        double *coordinates = output(user, path.size());
        if (!coordinates) return CLIPPER_OUT_OF_MEMORY;
        for (const IntPoint &point : path) {
            *coordinates++ = (double)point.X;
            *coordinates++ = (double)point.Y;
        }
    }
    return CLIPPER_DONE;
} catch (const std::bad_alloc &) {
    return CLIPPER_OUT_OF_MEMORY;
} catch (const std::exception &) {
    return CLIPPER_FAILED;
}
