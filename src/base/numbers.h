/* Parsing numbers from text. The decimal mark is a point, whatever the caller's locale. */
#ifndef BASE_NUMBERS_H
#define BASE_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* strtod in the C locale, for file formats that have their own rules. */
double strtod_c_locale(const char *text, char **end);

/* The rest are strict. They use all of the text, and refuse spaces, hexadecimal, "nan" and "inf". */

/* True if the text is exactly `count` unsigned integers, with `separator` between them. */
bool parse_integers(const char *text, char separator, size_t count, uint32_t *numbers);

static inline bool parse_integer(const char *text, uint32_t *number) { return parse_integers(text, '\0', 1, number); }

/* Reads from 1 to `capacity` numbers with commas between them. Returns their count, or 0 for any other text. */
size_t parse_numbers(const char *text, size_t capacity, double *numbers);

/* A number of metres, or of millimetres as in "6.5mm". */
bool parse_length(const char *text, double *metres);

#endif
