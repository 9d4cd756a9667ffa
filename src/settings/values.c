#include "settings/values.h"

#include "base/c_locale.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* strtoull and strtof alone would also take spaces, hexadecimal, "nan" and a negative whole number. */
static bool is_spelt_with(const char *start, const char *end, const char *characters) {
    return end > start && start + strspn(start, characters) == end;
}

bool scan_wholes(const char *text, char separator, size_t count, uint32_t *numbers) {
    for (size_t i = 0; i < count; i++) {
        char *end;
        unsigned long long number = strtoull(text, &end, 10);
        if (!is_spelt_with(text, end, "0123456789") || number > UINT32_MAX) return false;
        if (*end != (i + 1 < count ? separator : '\0')) return false;
        numbers[i] = (uint32_t)number;
        text = end + 1;
    }
    return true;
}

/* Moves `*text` past the number and its separator. A float is read as one, since two roundings could differ. */
static bool scan_next(const char **text, char separator, bool is_float, double *number) {
    const char *start = *text;
    char *end;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL); /* which is static */
    *number = is_float ? strtof_l(start, &end, plain) : strtod_l(start, &end, plain);
    freelocale(plain);
    *text = end + 1;
    return is_spelt_with(start, end, "0123456789+-.eE") && isfinite(*number) && *end == separator;
}

bool scan_reals(const char *text, char separator, size_t count, float *numbers) {
    for (size_t i = 0; i < count; i++) {
        double number;
        if (!scan_next(&text, i + 1 < count ? separator : '\0', true, &number)) return false;
        numbers[i] = (float)number;
    }
    return true;
}

bool scan_point(const char *text, double xyz[3]) {
    return scan_next(&text, ',', false, &xyz[0]) && scan_next(&text, ',', false, &xyz[1]) &&
           scan_next(&text, '\0', false, &xyz[2]);
}

bool scan_length(const char *text, float *metres) {
    double millimetres;
    if (scan_reals(text, '\0', 1, metres)) return true;
    if (!scan_next(&text, 'm', false, &millimetres) || strcmp(text, "m") != 0) return false;
    *metres = (float)(millimetres / 1000);
    return true;
}

bool scan_choice(const char *text, const char *choices, unsigned *index) {
    *index = 0;
    for (const char *choice = choices; *choice; ++*index) {
        size_t length = strcspn(choice, "|");
        if (strlen(text) == length && strncmp(text, choice, length) == 0) return true;
        choice += length + (choice[length] == '|');
    }
    return false;
}

bool scan_hex_color(const char *text, size_t count, float *fractions) {
    if (*text++ != '#' || strlen(text) != 2 * count || text[strspn(text, "0123456789abcdefABCDEF")]) return false;
    unsigned long codes = strtoul(text, NULL, 16);
    for (size_t i = count; i-- > 0; codes >>= 8) fractions[i] = (float)(codes & 255) / 255;
    return true;
}

bool scan_illuminant(const char *text, float *temperature) {
    unsigned index;
    if (!scan_choice(text, "D65|d65|A|a", &index)) return false;
    *temperature = index < 2 ? 0 : RUTILE_ILLUMINANT_A;
    return true;
}

spelt_real spell_real(double number) {
    spelt_real spelt;
    c_locale_snprintf(spelt.text, sizeof spelt.text, "%.15g", number);
    return spelt;
}

rutile_status value_whole(option_value value, uint32_t least, uint32_t most, uint32_t *number) {
    if (scan_wholes(value.text, '\0', 1, number) && *number >= least && *number <= most) return RUTILE_OK;
    return REFUSE(value, "a whole number from %u to %u", least, most);
}

rutile_status value_real(option_value value, float least, float most, float *number) {
    if (scan_reals(value.text, '\0', 1, number) && *number >= least && *number <= most) return RUTILE_OK;
    return REFUSE(value, "a number from %g to %g", least, most);
}

rutile_status value_choice(option_value value, unsigned *index) {
    return scan_choice(value.text, value.spelling, index) ? RUTILE_OK : REFUSE(value, "one of %s", value.spelling);
}
