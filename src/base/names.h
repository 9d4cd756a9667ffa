/* Lists of strings, such as the names that a user picks from. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/array.h"

#include <rutile/rutile.h>

typedef ARRAY(char *) name_list;

/* Appends a copy. False when memory runs out. */
bool names_add(name_list *names, const char *name);
void names_free(name_list *names);

/* Finds the index of `wanted`, which is a name or a decimal index. A failure lists the names, calling them `kind`. */
rutile_status names_find(const name_list *names, const char *kind, const char *wanted, rutile_id *id,
                         rutile_error *error);

#endif
