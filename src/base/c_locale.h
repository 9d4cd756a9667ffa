/* printf's formats with a point for the decimals, whatever the caller's locale. */
#ifndef BASE_C_LOCALE_H
#define BASE_C_LOCALE_H

#include <stdarg.h>
#include <stddef.h>

__attribute__((format(printf, 3, 0))) void c_locale_vsnprintf(char *text, size_t size, const char *format,
                                                              va_list arguments);
__attribute__((format(printf, 3, 4))) void c_locale_snprintf(char *text, size_t size, const char *format, ...);

#endif
