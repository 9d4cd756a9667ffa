/* The built-in cuts. */
#ifndef SCENE_CUT_BUILTIN_H
#define SCENE_CUT_BUILTIN_H

#include <rutile/rutile.h>

/* NULL past the last. */
const rutile_builtin_cut *builtin_cut_get(uint32_t index);

/* The cut is 1 wide, and its long axis is x. Of two proportions with one name, the later counts. */
rutile_status builtin_cut_create(const char *name, const rutile_proportion *given, uint32_t count, rutile_cut **cut,
                                 rutile_error *error);

#endif
