/* Denoising, for renders and merges alike. */
#ifndef JOB_DENOISING_H
#define JOB_DENOISING_H

#include "finish/picture_denoise.h"

/* Call it after oidn_check has failed. The warning says why "this KIND" keeps its noise. */
void picture_warn_not_denoised(rutile_picture *picture, const char *kind);

#endif
