/* Strict reading of an option's value: all of the text must be used. */
#ifndef SETTINGS_VALUES_H
#define SETTINGS_VALUES_H

#include "base/error.h"

typedef struct option_value {
    const char *text;
    const char *spelling; /* as in rutile_option */
    rutile_error *error;
} option_value;

/* Says what was expected in the value's place. */
#define REFUSE(value, expected, ...) \
    FAIL((value).error, RUTILE_BAD_ARGUMENT, "'%.200s': expected " expected, (value).text, __VA_ARGS__)

/* Finds a word's place among `choices`, which are written as in "draft|final|reference". */
bool parse_choice(const char *text, const char *choices, unsigned *index);

/* A # and then two hexadecimal digits for each. */
bool parse_hex_color(const char *text, size_t count, float *fractions);

/* "D65" or "A", in either case, as the temperature of a description. */
bool parse_illuminant(const char *text, float *temperature);

/* A number as parse_numbers reads it, whatever the caller's locale. */
typedef struct number_text {
    char text[32];
} number_text;
number_text format_number(double number);

/* Among the choices of its spelling. */
rutile_status value_choice(option_value value, unsigned *index);

#endif
