/* The normal AOV: the mean over each pixel of the normal at the camera rays' first hits. The denoiser's normals will
 * not do, because they look through mirrors and glass. */
#ifndef RENDER_MEAN_NORMALS_H
#define RENDER_MEAN_NORMALS_H

#include "render/retrace.h"

/* Gives three floats for each pixel of the film, in memory from malloc. */
rutile_status mean_normals_trace(retrace_job *job, float **normals, rutile_error *error);

#endif
