/* Listing, making and removing folders. */
#ifndef BASE_OS_FOLDER_H
#define BASE_OS_FOLDER_H

#include "base/names.h"

/* Appends the names in a folder, "." and ".." among them, in no order. False if it cannot be read, or memory runs out.
 */
bool folder_list(const char *path, name_list *names);

/* Appends the paths that match a shell pattern. False if there are none, or memory runs out. */
bool paths_matching(const char *pattern, name_list *paths);

/* Makes the missing folders above a file, as far as it can. A private one is for this user alone. */
void folder_make_parents(const char *path, bool are_private);

/* The system's folder for temporary files. */
const char *temporary_folder(void);

/* Makes a new private folder, and fills in the "XXXXXX" that `path` ends with. Returns 0 or an errno value. */
int folder_make_unique(char *path);

/* Removes a folder and all that it holds, as far as it can. Symbolic links are not followed. */
void folder_remove_tree(const char *path);

#endif
