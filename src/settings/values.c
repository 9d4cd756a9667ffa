#include "settings/values.h"

#include "base/c_locale.h"

#include <stdlib.h>
#include <string.h>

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

rutile_status value_choice(option_value value, unsigned *index) {
    return scan_choice(value.text, value.spelling, index) ? RUTILE_OK : REFUSE(value, "one of %s", value.spelling);
}
