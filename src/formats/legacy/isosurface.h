/* The surface on which a function is 0, as polygons. */
#ifndef FORMATS_LEGACY_ISOSURFACE_H
#define FORMATS_LEGACY_ISOSURFACE_H

#include "formats/mesh/soup.h"

typedef struct isosurface {
    double (*value)(dvec3 point, const double *parameters); /* negative inside; called on several threads */
    const double *parameters;
    double extent; /* the grid spans this far each way from the origin */
    double cutoff; /* what lies further than this from the origin is left out */
} isosurface;

enum { ISOSURFACE_CELLS = 128 };

/* Fills an empty soup, with smooth normals. It stays without triangles if the grid meets no surface. */
rutile_status isosurface_into_soup(const isosurface *surface, uint32_t threads, soup *s, rutile_error *error);

#endif
