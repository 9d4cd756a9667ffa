/* The step after the film that renders and merges share. */
#ifndef JOB_DENOISING_H
#define JOB_DENOISING_H

#include "render/picture.h"

rutile_status picture_denoise(rutile_picture *picture, uint32_t threads, rutile_error *error);

/* Warns, once oidn_check has failed. */
void picture_keeps_noise(rutile_picture *picture, const char *kind, const char *advice);

#endif
