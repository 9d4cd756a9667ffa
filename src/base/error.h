/* Error handling: a function returns a status, and describes a failure in a rutile_error. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <rutile/rutile.h>

/* Returns from the calling function if `call` fails. */
#define TRY(call)                             \
    do {                                      \
        rutile_status tried = (call);         \
        if (tried != RUTILE_OK) return tried; \
    } while (0)

/* Records a failure and evaluates to its status. It is a macro so that the static analyser sees that status. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), (rutile_status)(status))
#define FAIL_MEMORY(error) FAIL(error, RUTILE_OUT_OF_MEMORY, "out of memory")
#define MEMORY_ERROR ((rutile_error){RUTILE_OUT_OF_MEMORY, "out of memory"})

/* `error` may be NULL in all functions here. */
__attribute__((format(printf, 3, 4))) void error_set(rutile_error *error, rutile_status status, const char *format,
                                                     ...);

/* Puts "PLACE: " before the message of a failure. */
__attribute__((format(printf, 3, 4))) rutile_status error_at(rutile_error *error, rutile_status status,
                                                             const char *place_format, ...);

/* Like error_at, but also turns RUTILE_BAD_ARGUMENT into RUTILE_BAD_FILE, since the value came from a file. */
__attribute__((format(printf, 3, 4))) rutile_status error_in_file(rutile_error *error, rutile_status status,
                                                                  const char *place_format, ...);

#endif
