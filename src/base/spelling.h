/* printf's formats with a point for the decimals, whatever the caller's locale. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include <stdarg.h>
#include <stddef.h>

__attribute__((format(printf, 3, 0))) void spell_from(char *text, size_t size, const char *format, va_list arguments);
__attribute__((format(printf, 3, 4))) void spell(char *text, size_t size, const char *format, ...);

#endif
