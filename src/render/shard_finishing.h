/* Compares the finishing settings (exposure, view transform, outline and so on) of two shards of one render. */
#ifndef RENDER_SHARD_FINISHING_H
#define RENDER_SHARD_FINISHING_H

#include "render/film_file.h"

/* Writes into `list` each setting that differs, with the flag that would resolve it. Differences that `settings` (may
 * be NULL) already resolve are left out. Returns false if the list is empty. */
bool list_finishing_differences(const stored_film *a, const stored_film *b, const rutile_settings *settings, char *list,
                                size_t size);

#endif
