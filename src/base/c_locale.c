#include "base/c_locale.h"

#include <locale.h>
#include <stdio.h>

void c_locale_vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), callers = uselocale(plain); /* "C" is static, and cannot fail */
    vsnprintf(text, size, format, arguments);
    uselocale(callers);
    freelocale(plain);
}

void c_locale_snprintf(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    c_locale_vsnprintf(text, size, format, arguments);
    va_end(arguments);
}
