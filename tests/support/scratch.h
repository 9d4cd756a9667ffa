/* A temporary folder for one test. It is made when it is first needed, and goes when the test ends, pass or fail. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include "formats/formats.h"
#include "support/check.h"

/* Every TEST ends with this. */
int scratch_teardown(void **state);

/* The path of `name` in the folder. It lives until the teardown. */
const char *scratch_path(const char *name);

/* Writes a file in the folder, and gives its path. */
const char *scratch_write(const char *name, const void *bytes, size_t size);

/* Writes a picture to `path`, in the format of its extension. */
rutile_status write_pixels(const char *path, const output_pixels *pixels, rutile_error *error);

/* Counts the entries directly in the folder, including hidden ones. */
size_t scratch_entry_count(void);

#endif
