/* A picture that one worker traces alone, from its first round to its last, and denoises: the request, the work and the
 * packed result. The TCP and MPI workers and the server's own devices all use it. */
#ifndef CLUSTER_WHOLE_PICTURE_H
#define CLUSTER_WHOLE_PICTURE_H

#include "cluster/bulk.h"
#include "cluster/scene_transfer.h"
#include "render/picture.h"

/* It travels as it lies in memory. */
typedef struct picture_request {
    manifest manifest; /* first, as in a JOB packet */
    rutile_window window;
    uint32_t samples, min_samples, pipeline;
    float noise, growth, max_submission_ms;
    uint64_t denoiser; /* a worker with this denoiser_fingerprint also denoises the picture; 0: none does */
} picture_request;

typedef struct picture_job {
    const picture_request *request;
    const staged_scene *staged;
    rutile_progress_function *progress; /* its last fraction is 1, before any denoising */
    void *user;
} picture_job;

/* Loads the scene on the group, and gives a picture that has only its film, denoised layers, warnings and statistics.
 */
rutile_status whole_picture_trace(device_group *group, picture_job job, rutile_picture **traced, rutile_error *error);

/* The same on one device, for a request from another machine. The result is packed, and has `paths` paths. */
rutile_status whole_picture_answer(device *own, picture_job job, bulk_bytes *packed, uint64_t *paths,
                                   rutile_error *error);

/* The most bytes that a result takes, packed or not. */
size_t whole_picture_max_size(rutile_window window, uint32_t channels);

/* Gives RUTILE_BAD_FILE if the bytes are damaged, or do not answer the job's request. */
rutile_status whole_picture_unpack(picture_job job, const uint8_t *packed, size_t size, rutile_picture **traced,
                                   rutile_error *error);

#endif
