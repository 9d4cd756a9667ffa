/* Chooses the origin of render space, near which floats are most precise. It is the median of the meshes' centres,
 * weighted by triangle count, or the subject's centre if that median is far from it. Moving meshes are left out, so
 * that static geometry is staged identically in every pose. */
#include "stage/steps.h"

#include <stdlib.h>

typedef struct weighted_value {
    double value;
    size_t weight;
} weighted_value;

static int by_value(const void *a, const void *b) {
    double first = ((const weighted_value *)a)->value, second = ((const weighted_value *)b)->value;
    return (first > second) - (first < second);
}

/* The weight of an analytic shape, in triangles. */
enum { SHAPE_WEIGHT = 100 };

static size_t weight_of(const placed_mesh *placed) {
    return mesh_is_exact(placed->mesh) ? SHAPE_WEIGHT : mesh_triangle_count(placed->mesh);
}

rutile_status stage_origin(staging *s) {
    size_t count = s->layout.meshes.count;
    bool all_move = true;
    for (size_t i = 0; i < count; i++) all_move &= s->layout.meshes.items[i].moves;
    if (count == 0) return RUTILE_OK;
    if (all_move && s->scene->is_swept && s->layout.cameras.count == 0) {
        s->centre = dbox_centre(&s->subject);
        return RUTILE_OK;
    }
    weighted_value *centres = array_zeroed(count, sizeof *centres);
    if (!centres) return FAIL_MEMORY(s->error);
    for (int axis = 0; axis < 3; axis++) {
        uint64_t total = 0;
        for (size_t i = 0; i < count; i++) {
            const placed_mesh *placed = &s->layout.meshes.items[i];
            centres[i] = (weighted_value){0.5 * (placed->bounds.low[axis] + placed->bounds.high[axis]),
                                          placed->moves && !all_move ? 0 : weight_of(placed)};
            total += centres[i].weight;
        }
        qsort(centres, count, sizeof *centres, by_value);
        for (uint64_t i = 0, cumulative = 0; 2 * cumulative < total; cumulative += centres[i++].weight)
            s->centre[axis] = centres[i].value;
    }
    free(centres);
    dvec3 middle = dbox_centre(&s->subject);
    if (dvec3_length(s->centre - middle) > dvec3_length(s->subject.high - s->subject.low)) s->centre = middle;
    return RUTILE_OK;
}
