/* Intel Open Image Denoise 2, opened at run time. */
#ifndef FINISH_OIDN_H
#define FINISH_OIDN_H

#include <rutile/rutile.h>

#define OIDN_NAME "Open Image Denoise"

/* oidn_check gives RUTILE_NO_DEVICE if the denoiser cannot be used. oidn_unavailable_reason then says why in a few
 * words. */
rutile_status oidn_check(rutile_error *error);
const char *oidn_unavailable_reason(void);

/* For a preview, as in rutile_picture_denoise_preview. A zeroed one asks for the best result. */
typedef struct denoise_haste {
    bool is_quick;
    bool (*goes_on)(void *user);
    void *user;
} denoise_haste;

/* The images to denoise, with three floats per pixel. */
typedef struct oidn_job {
    uint32_t width, height, threads;
    rutile_window busy;             /* only this part and its surroundings are denoised */
    float *color, *albedo, *normal; /* `normal` may be NULL */
    bool has_noisy_albedo;          /* denoise the albedo first */
    const char *devices; /* that traced the picture, as in its statistics. A GPU among them denoises it if it can */
    denoise_haste haste;
} oidn_job;

/* Denoises the job's colour in place, and overwrites its other images. */
rutile_status oidn_filter(const oidn_job *job, rutile_error *error);

/* The number of pixels to allocate for each of a job's images, including the border that oidn_filter adds. */
size_t oidn_padded_pixel_count(uint32_t width, uint32_t height);

#endif
