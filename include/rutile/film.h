/* Stored films (.film files). A film is a render's raw per-pixel sums, before exposure and the view transform. A file
 * holds a whole film, a checkpoint or a shard. See docs/clusters.md. */
#ifndef RUTILE_FILM_H
#define RUTILE_FILM_H

#include "settings.h"

RUTILE_BEGIN_C

/* Makes a picture from one whole film, or from all the shards of one render, in any order. A shard that is missing,
 * repeated, unfinished or from another render gives RUTILE_BAD_FILE, and the message names it. `settings` may be NULL;
 * its finishing options override the film's, and "threads" applies to the denoiser. Shards with different finishing
 * options give RUTILE_BAD_FILE too, unless `settings` overrides the difference. */
RUTILE_API rutile_status rutile_picture_merge(const char *const *paths, uint32_t count, const rutile_settings *settings,
                                              rutile_picture **picture, rutile_error *error);

/* As rutile_picture_merge, but the shards' finishing options may differ: those of shard number `shard` are used. */
RUTILE_API rutile_status rutile_picture_merge_finished_as(const char *const *paths, uint32_t count, uint32_t shard,
                                                          const rutile_settings *settings, rutile_picture **picture,
                                                          rutile_error *error);

/* Fills `desc`, which started from its defaults, with the picture's finishing options: the film's for a merged picture,
 * and the scene's settings for a rendered one. Its strings last as long as the picture. */
RUTILE_API void rutile_picture_fill_finish(const rutile_picture *picture, rutile_finish_desc *desc);

RUTILE_END_C

#endif
