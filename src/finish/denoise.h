/* Denoising of a film. */
#ifndef FINISH_DENOISE_H
#define FINISH_DENOISE_H

#include "finish/oidn.h"
#include "render/picture.h"

/* The film must have the albedo and normal passes. `devices` traced it. The caller frees the result, also after a
 * failure. */
rutile_status finish_denoise(const film *f, uint32_t threads, const char *devices, denoise_haste haste,
                             denoised_layers *result, rutile_error *error);

#endif
