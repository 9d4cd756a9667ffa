/* Creates a cut from its facet planes, and measures it. */
#include "scene/cut/cut.h"

#include "base/error.h"
#include "scene/cut/girdle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* These limits keep the volume and its moments from overflow and underflow. */
#define MAX_DISTANCE 1e30
#define MIN_WIDTH 1e-30

static rutile_status normalise(rutile_facet *facet, uint32_t index, rutile_error *error) {
    double length = dvec3_length(facet_normal(facet));
    if (!(length > 0 && isfinite(length)))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "facet %u: its normal has no direction", index);
    for (int axis = 0; axis < 3; axis++) facet->normal[axis] /= length;
    facet->distance /= length;
    if (!(fabs(facet->distance) <= MAX_DISTANCE))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "facet %u: its distance %g is not a number within %g", index,
                    facet->distance, MAX_DISTANCE);
    if (!(facet->frosting >= 0 && facet->frosting <= 1))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "facet %u: its frosting %g is not from 0 to 1", index, facet->frosting);
    return RUTILE_OK;
}

/* Computes area, volume, centroid and bounds. The tetrahedra share a vertex of the solid, so a distant origin costs no
 * precision. */
static void measure(rutile_cut *cut) {
    const polyhedron *solid = &cut->solid;
    rutile_cut_info *info = &cut->info;
    dvec3 apex = solid->vertices.items[0], moment = 0;
    for (const polyhedron_face *face = solid->faces.items; face < solid->faces.items + solid->faces.count; face++) {
        dvec3 a = polyhedron_corner(solid, face, 0) - apex;
        for (uint32_t i = 2; i < face->corner_count; i++) {
            dvec3 b = polyhedron_corner(solid, face, i - 1) - apex, c = polyhedron_corner(solid, face, i) - apex;
            double volume = dvec3_dot(a, dvec3_cross(b, c)) / 6;
            info->area += dvec3_length(dvec3_cross(b - a, c - a)) / 2;
            info->volume += volume;
            moment += (a + b + c) / 4 * volume;
        }
    }
    cut->bounds = DBOX_EMPTY;
    for (size_t i = 0; i < solid->vertices.count; i++) dbox_grow(&cut->bounds, solid->vertices.items[i]);
    for (int axis = 0; axis < 3; axis++) {
        info->size[axis] = cut->bounds.high[axis] - cut->bounds.low[axis];
        info->centroid[axis] = apex[axis] + moment[axis] / info->volume;
    }
    info->width = fmin(info->size[0], info->size[1]);
}

/* `facets` is the cut's own copy of all that were listed. */
static rutile_status shape_cut(rutile_cut *cut, rutile_facet *facets, uint32_t count, rutile_error *error) {
    for (uint32_t i = 0; i < count; i++) TRY(normalise(&facets[i], i, error));
    TRY(polyhedron_build(facets, count, &cut->solid, error));
    for (uint32_t i = 0; i < cut->solid.faces.count; i++) {
        facets[i] = facets[cut->solid.faces.items[i].facet];
        cut->solid.faces.items[i].facet = i;
        if (facets[i].name && !(facets[i].name = strdup(facets[i].name))) return FAIL_MEMORY(error);
        cut->info.facet_count++;
    }
    measure(cut);
    if (!(cut->info.width >= MIN_WIDTH && cut->info.volume > 0))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "the design encloses no solid: what its facets leave is too small");
    cut->girdle_middle = girdle_middle(cut);
    return RUTILE_OK;
}

rutile_status cut_create(const char *title, const rutile_facet *facets, uint32_t count, rutile_cut **cut,
                         rutile_error *error) {
    *cut = NULL;
    if (!facets || count == 0)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "the design encloses no solid: it has no facets");
    if (count > RUTILE_MAX_FACETS)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "%u facets are beyond the limit of %u", count, RUTILE_MAX_FACETS);
    rutile_cut *made = calloc(1, sizeof *made);
    if (!made) return FAIL_MEMORY(error);
    rutile_facet *own = array_copy(facets, count, sizeof *facets);
    made->info = (rutile_cut_info){.title = strdup(title ? title : ""), .facets = own};
    rutile_status status = own && made->info.title ? shape_cut(made, own, count, error) : FAIL_MEMORY(error);
    if (status == RUTILE_OK)
        *cut = made;
    else
        cut_destroy(made);
    return status;
}

void cut_destroy(rutile_cut *cut) {
    if (!cut) return;
    for (uint32_t i = 0; i < cut->info.facet_count; i++) free((char *)cut->info.facets[i].name);
    free((rutile_facet *)cut->info.facets);
    free((char *)cut->info.title);
    polyhedron_free(&cut->solid);
    free(cut);
}
