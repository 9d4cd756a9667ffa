/* Intel Open Image Denoise 2, opened at run time. */
#ifndef FINISH_OIDN_H
#define FINISH_OIDN_H

#include <rutile/rutile.h>

#define OIDN_NAME "Open Image Denoise"

/* RUTILE_NO_DEVICE, with the reason, if it cannot be used. The second then says so in a few words. */
rutile_status oidn_check(rutile_error *error);
const char *oidn_unavailable_reason(void);

/* Three floats a pixel. */
typedef struct oidn_job {
    uint32_t width, height, threads;
    float *color, *albedo, *normal; /* the last may be NULL */
    bool has_noisy_albedo;          /* which is then denoised first */
} oidn_job;

/* In place. */
rutile_status oidn_filter(const oidn_job *job, rutile_error *error);

/* The pixels that each of a job's images must have room for, which is more than it holds. */
size_t oidn_padded_pixel_count(uint32_t width, uint32_t height);

#endif
