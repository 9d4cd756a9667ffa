/* A cut: its facets, the solid that they bound, and its measures. */
#ifndef SCENE_CUT_CUT_H
#define SCENE_CUT_CUT_H

#include "scene/cut/polyhedron.h"

struct rutile_cut {
    rutile_cut_info info; /* its title, its facets and their names are from malloc */
    polyhedron solid;     /* face i lies on info.facets[i] */
    dbox bounds;
    dvec3 girdle_middle; /* which becomes a stone's origin */
};

/* As rutile_cut_create and rutile_cut_destroy. */
rutile_status cut_create(const char *title, const rutile_facet *facets, uint32_t count, rutile_cut **cut,
                         rutile_error *error);
void cut_destroy(rutile_cut *cut);

#endif
