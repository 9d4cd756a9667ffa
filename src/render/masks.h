/* The masks of a picture: for each pattern, the share of each pixel's camera rays that first hit a matching part. */
#ifndef RENDER_MASKS_H
#define RENDER_MASKS_H

#include "render/retrace.h"
#include "scene/mask_scene.h"

/* Gives a value from 0 to 1 for each pixel of the film, one mask after another, in memory from malloc. */
rutile_status masks_trace(retrace_job *job, const mask_scene *masked, float **coverage, rutile_error *error);

#endif
