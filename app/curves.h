/* A stone's figures against tilt, and the two ways of writing them. */
#ifndef APP_CURVES_H
#define APP_CURVES_H

#include "gems.h"

#include <stdio.h>

enum { MAX_AZIMUTHS = 24 };

typedef struct curves {
    const char *design;
    uint32_t azimuth_count, tilt_count, gem_count;
    const rutile_gauge_view *views; /* all the tilts of one azimuth, rising, and then of the next */
    struct {
        const char *name;              /* may be "". It and the design's may hold any bytes */
        const rutile_gauging *gauging; /* of those views */
    } gems[MAX_GEMS];
} curves;

/* The start of each file holds one of these, by which it is known as one that may be replaced. */
#define CSV_FIRST_COLUMNS "design,gem,azimuth,tilt"
#define SVG_FONT "font-family='Helvetica, Arial, sans-serif' font-size='12'"

void curves_write_csv(const curves *figures, FILE *file);
void curves_write_svg(const curves *figures, FILE *file);

#endif
