/* A stone's figures against tilt, and the two ways of writing them. */
#ifndef APP_CURVES_H
#define APP_CURVES_H

#include <rutile/rutile.h>
#include <stdio.h>

enum { MAX_AZIMUTHS = 24 };

typedef struct curves {
    const char *design, *gem; /* any bytes; the latter may be "" */
    uint32_t azimuth_count, tilt_count;
    const rutile_gauge_view *views; /* all the tilts of one azimuth, rising, and then of the next */
    const rutile_gauging *gauging;  /* of those views */
} curves;

void curves_write_csv(const curves *figures, FILE *file);
void curves_write_svg(const curves *figures, FILE *file);

#endif
