/* Temporary files without a name. The system deletes one when it is closed, however the process ends. */
#ifndef BASE_OS_TEMPORARY_FILE_H
#define BASE_OS_TEMPORARY_FILE_H

#include "base/span.h"

#include <rutile/rutile.h>

/* A zeroed one is closed. */
typedef struct temporary_file {
    int descriptor;
} temporary_file;

/* No temporary file has a lower descriptor, so a started program can be given any of those. */
enum { FIRST_TEMPORARY_DESCRIPTOR = 10 };

/* The file is in the folder of `path` if that can hold it, and else in the system's folder for temporary files. `path`
 * may be NULL. */
rutile_status temporary_open(temporary_file *file, const char *path, rutile_error *error);
void temporary_close(temporary_file *file);

uint64_t temporary_size(temporary_file file);
rutile_status temporary_write(temporary_file file, uint64_t offset, byte_span bytes, rutile_error *error);

/* Reads the start or the end of the file, as much as fits, and ends the text with a zero. */
void temporary_read_text(temporary_file file, bool from_end, char *text, size_t size);

#endif
