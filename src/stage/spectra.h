/* The rows of the staged `spectra` table. Each row is added on first use. */
#ifndef STAGE_SPECTRA_H
#define STAGE_SPECTRA_H

#include "stage/illuminant.h"
#include "stage/steps.h"

/* Stores a black body's RGB colour in `tint`. `row` receives its spectrum's row, or 0 if the render is not spectral. */
rutile_status stage_illuminant(staging *s, float kelvins, vec3 *tint, uint *row);

rutile_status stage_conductor(staging *s, rutile_conductor conductor, uint *row);
rutile_status stage_gem(staging *s, rutile_id gem, uint *row);

#endif
