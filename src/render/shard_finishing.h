/* Whether two shards of one render ask for the same finishing. */
#ifndef RENDER_SHARD_FINISHING_H
#define RENDER_SHARD_FINISHING_H

#include "render/film_file.h"

/* Lists each setting in which they differ, with the flag that settles it, unless `settings`, which may be NULL, have
 * that flag. False if there is none. */
bool list_finishing_differences(const stored_film *a, const stored_film *b, const rutile_settings *settings, char *list,
                                size_t size);

#endif
