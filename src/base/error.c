#include "base/error.h"

#include "base/c_locale.h"

void error_set(rutile_error *error, rutile_status status, const char *format, ...) {
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    c_locale_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

__attribute__((format(printf, 3, 0))) static void put_place(rutile_error *error, rutile_status status,
                                                            const char *format, va_list arguments) {
    if (status == RUTILE_OK || !error) return;
    rutile_error cause = *error;
    char place[sizeof cause.message];
    c_locale_vsnprintf(place, sizeof place, format, arguments);
    error_set(error, status, "%s: %s", place, cause.message);
}

rutile_status error_at(rutile_error *error, rutile_status status, const char *place_format, ...) {
    va_list arguments;
    va_start(arguments, place_format);
    put_place(error, status, place_format, arguments);
    va_end(arguments);
    return status;
}

rutile_status error_in_file(rutile_error *error, rutile_status status, const char *place_format, ...) {
    if (status == RUTILE_BAD_ARGUMENT) status = RUTILE_BAD_FILE;
    va_list arguments;
    va_start(arguments, place_format);
    put_place(error, status, place_format, arguments);
    va_end(arguments);
    return status;
}
