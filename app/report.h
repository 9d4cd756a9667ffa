/* Messages on standard error, and the exit status that goes with each. */
#ifndef APP_REPORT_H
#define APP_REPORT_H

#include <rutile/rutile.h>

typedef enum exit_status { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_UNWRITABLE = 3 } exit_status;

/* Passes up a failure that has been reported already. */
#define TRY(call)                             \
    do {                                      \
        exit_status tried = (call);           \
        if (tried != EXIT_DONE) return tried; \
    } while (0)

/* Reports a failure and is its status. A macro, so that the analyser can see which status that is. */
#define FAIL(status, ...) (report("error: " __VA_ARGS__), (exit_status)(status))

/* Writes one line. The arguments may hold any bytes. */
__attribute__((format(printf, 1, 2))) void report(const char *format, ...);
void report_warnings(const char *const *warnings, uint32_t count);

exit_status exit_status_of(rutile_status status);

/* Reports the outcome of a library call, if it failed. */
exit_status checked(rutile_status status, const rutile_error *error);

/* Returns `memory`, or ends the process if that is NULL. The command's own allocations are all small. */
__attribute__((returns_nonnull)) void *allocated(void *memory);

#endif
