/* Stored films into a picture. */
#ifndef RENDER_MERGE_H
#define RENDER_MERGE_H

#include "render/picture.h"

typedef struct merge_job {
    const char *const *paths;
    uint32_t count;
    const rutile_settings *settings; /* or NULL */
    const uint32_t *finishing_shard; /* whose finishing the picture takes; NULL: all must agree */
} merge_job;

/* As rutile_picture_merge, up to the film, which has the channels that all the films have. `limiting_path` is that of a
 * film with no more. `picture` is zeroed, and is to be destroyed also after a failure. */
rutile_status merge_films(merge_job job, rutile_picture *picture, const char **limiting_path, rutile_error *error);

#endif
