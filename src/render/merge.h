/* Merges .film files, either one whole film or a full set of shards, into a picture. */
#ifndef RENDER_MERGE_H
#define RENDER_MERGE_H

#include "render/picture.h"

typedef struct merge_job {
    const char *const *paths;
    uint32_t count;
    const rutile_settings *settings; /* or NULL */
    const uint32_t *finishing_shard; /* the shard whose finishing is used; NULL: all must agree */
} merge_job;

/* rutile_picture_merge without the finishing. The merged film has the channels that all inputs share, and
 * `limiting_path` names an input with only those. Pass a zeroed `picture`, and destroy it also after a failure. */
rutile_status merge_films(merge_job job, rutile_picture *picture, const char **limiting_path, rutile_error *error);

#endif
