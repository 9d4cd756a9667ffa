/* Denoising of a film. */
#ifndef FINISH_DENOISE_H
#define FINISH_DENOISE_H

#include "render/film.h"

/* The film must have the albedo and normal passes. Stores linear, premultiplied RGBA in `*rgba`, which the caller
 * frees, also after a failure. */
rutile_status finish_denoise(const film *f, uint32_t threads, float **rgba, rutile_error *error);

#endif
