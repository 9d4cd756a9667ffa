#include "base/numbers.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

double strtod_c_locale(const char *text, char **end) {
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", NULL); /* "C" is static, so this cannot fail */
    double number = strtod_l(text, end, c_locale);
    freelocale(c_locale);
    return number;
}

static bool consists_of(const char *start, const char *end, const char *characters) {
    return end > start && start + strspn(start, characters) == end;
}

bool parse_integers(const char *text, char separator, size_t count, uint32_t *numbers) {
    for (size_t i = 0; i < count; i++) {
        char *end;
        unsigned long long number = strtoull(text, &end, 10);
        if (!consists_of(text, end, "0123456789") || number > UINT32_MAX) return false;
        if (*end != (i + 1 < count ? separator : '\0')) return false;
        numbers[i] = (uint32_t)number;
        text = end + 1;
    }
    return true;
}

/* Returns the text after the number, or NULL if the text does not start with a finite decimal number. */
static const char *parse_leading_number(const char *text, double *number) {
    char *end;
    *number = strtod_c_locale(text, &end);
    return consists_of(text, end, "0123456789+-.eE") && isfinite(*number) ? end : NULL;
}

size_t parse_numbers(const char *text, size_t capacity, double *numbers) {
    for (size_t count = 0; count < capacity; text++) {
        text = parse_leading_number(text, &numbers[count++]);
        if (!text || *text != ',') return text && !*text ? count : 0;
    }
    return 0;
}

bool parse_length(const char *text, double *metres) {
    const char *unit = parse_leading_number(text, metres);
    if (!unit || strcmp(unit, "mm") != 0) return unit && !*unit;
    *metres /= 1000;
    return true;
}
