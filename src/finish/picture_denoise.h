/* Denoising of a picture, and a way to tell whether another machine would give the same bytes. */
#ifndef FINISH_PICTURE_DENOISE_H
#define FINISH_PICTURE_DENOISE_H

#include "finish/oidn.h"
#include "render/picture.h"

/* Fills in the picture's denoised layers, and notes that in its statistics. The film must have the albedo pass. */
rutile_status picture_denoise(rutile_picture *picture, uint32_t threads, rutile_error *error);
rutile_status picture_denoise_in_haste(rutile_picture *picture, uint32_t threads, denoise_haste haste,
                                       rutile_error *error);

/* A hash of a small test picture, denoised on the CPU; 0 without a denoiser. The denoiser's rounding depends on its
 * version and on the processor's instruction set, and machines with the same fingerprint round alike. */
uint64_t denoiser_fingerprint(void);

#endif
