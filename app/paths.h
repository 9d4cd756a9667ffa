/* The parts of a file's name. */
#ifndef PATHS_H
#define PATHS_H

#include <limits.h>
#include <stdbool.h>

/* Without its folder and its ending. To be freed. */
char *path_stem(const char *path);

/* Without its dot. It may be empty. */
const char *path_ending(const char *path);

/* In any letter case. `ending` includes its dot. */
bool path_ends_in(const char *path, const char *ending);

#endif
