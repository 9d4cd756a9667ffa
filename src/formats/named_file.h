/* The files that one model names. Each is read once, however often and by whatever path it is named. */
#ifndef FORMATS_NAMED_FILE_H
#define FORMATS_NAMED_FILE_H

#include "base/file.h"
#include "base/file_cache.h"
#include "base/names.h"
#include "formats/case_insensitive_path.h"

/* A zeroed one is empty. */
typedef struct named_files {
    file_cache contents;
    folder_listings listings;
    name_list *found; /* if set, a file that exists is only added here, and is not read */
} named_files;

/* The bytes last as long as `files`. If nothing is there, the last `name_length` bytes of `path` may get another case.
 */
rutile_status named_file_read(named_files *files, char *path, size_t name_length, byte_span *data, rutile_error *error);

void named_files_free(named_files *files);

#endif
