#include "report.h"

#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message;
    if (vasprintf(&message, format, arguments) < 0) message = NULL;
    va_end(arguments);
    char *printable = text_printable(allocated(message));
    fprintf(stderr, "rutile: %s\n", printable);
    free(printable);
    free(message);
}

void report_warnings(const char *const *warnings, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) report("warning: %s", warnings[i]);
}

exit_status exit_status_of(rutile_status status) {
    switch (status) {
    case RUTILE_OK: return EXIT_DONE;
    case RUTILE_BAD_ARGUMENT:
    case RUTILE_BAD_FILE:
    case RUTILE_NO_DEVICE: return EXIT_BAD_INPUT;
    case RUTILE_WRITE_FAILED: return EXIT_UNWRITABLE;
    default: return EXIT_FAILED;
    }
}

exit_status checked(rutile_status status, const rutile_error *error) {
    return status == RUTILE_OK ? EXIT_DONE : FAIL(exit_status_of(status), "%s", error->message);
}

void *allocated(void *memory) {
    if (memory) return memory;
    fputs("rutile: error: out of memory\n", stderr);
    exit(EXIT_FAILED);
}
