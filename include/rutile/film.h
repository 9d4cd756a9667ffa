/* Stored films: checkpoints, shards and whole ones. docs/clusters.md describes them. */
#ifndef RUTILE_FILM_H
#define RUTILE_FILM_H

#include "settings.h"

RUTILE_BEGIN_C

/* The picture in one whole film, or in all the shards of one render, in any order. A shard that is missing, repeated,
 * unfinished or of another render is RUTILE_BAD_FILE, and is named. Of `settings`, which may be NULL, the options that
 * finish a picture replace what the film says, and "threads" are the denoiser's. Shards whose finishing differs are
 * RUTILE_BAD_FILE too, unless `settings` replace what differs. */
RUTILE_API rutile_status rutile_picture_merge(const char *const *paths, uint32_t count, const rutile_settings *settings,
                                              rutile_picture **picture, rutile_error *error);

/* The same, but the shards' finishing may differ: the picture takes that of the shard with this index. */
RUTILE_API rutile_status rutile_picture_merge_finished_as(const char *const *paths, uint32_t count, uint32_t shard,
                                                          const rutile_settings *settings, rutile_picture **picture,
                                                          rutile_error *error);

/* How a merged picture is to be finished; for a rendered one, what its scene's settings say. Replaces the fields of a
 * description that started from its defaults. */
RUTILE_API void rutile_picture_fill_finish(const rutile_picture *picture, rutile_finish_desc *desc);

RUTILE_END_C

#endif
