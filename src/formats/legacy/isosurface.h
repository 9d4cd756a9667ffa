/* Meshes the zero level set of a function. */
#ifndef FORMATS_LEGACY_ISOSURFACE_H
#define FORMATS_LEGACY_ISOSURFACE_H

#include "formats/mesh/soup.h"

typedef struct isosurface {
    double (*value)(dvec3 point, const double *parameters); /* negative inside; called on several threads */
    const double *parameters;
    double extent; /* the grid spans -extent to extent on each axis */
    double cutoff; /* the surface is clipped at this distance from the origin */
} isosurface;

enum { ISOSURFACE_CELLS = 128 };

/* Fills an empty soup with the surface, with smooth normals. The soup stays empty if the grid crosses no surface. */
rutile_status isosurface_into_soup(const isosurface *surface, uint32_t threads, soup *s, rutile_error *error);

#endif
