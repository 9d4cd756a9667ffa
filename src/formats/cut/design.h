/* A faceting design, as the reader of each format fills it in. */
#ifndef FORMATS_CUT_DESIGN_H
#define FORMATS_CUT_DESIGN_H

#include "base/arena.h"
#include "formats/text.h"
#include "scene/affine.h"

typedef struct design {
    const char *path;
    rutile_error *error;
    arena memory; /* of its texts */
    const char *title;
    double index;
    ARRAY(rutile_facet) facets;
    size_t tier_start; /* the first facet of the tier in hand */
    const char *tier_name;
} design;

typedef rutile_status design_reader(design *d, byte_span file);
design_reader asc_read, gcs_read, gem_read;

/* Gives UTF-8. GemCad and Gem Cut Studio write Windows-1252, and other programs the same formats in UTF-8. */
rutile_status design_decode(design *d, byte_span bytes, byte_span *text);

/* A copy without blanks at its ends; NULL if nothing is left. */
rutile_status design_copy_text(design *d, text_word text, const char **kept);

void design_start_tier(design *d);
rutile_status design_add_facet(design *d, dvec3 normal, double distance);

/* Names the tier's last facet, if it has one. The first name is also that of its facets that get no other. */
rutile_status design_name_facet(design *d, text_word name);

/* Both are in degrees: from the z axis, and from x towards y. */
dvec3 design_direction(double tilt, double azimuth);

#endif
