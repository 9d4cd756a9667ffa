/* The parsers behind the options, for a program that has flags of its own. Each uses all of the text, whatever the
 * locale, and refuses spaces, hexadecimal, "nan" and "inf". */
#ifndef RUTILE_PARSE_H
#define RUTILE_PARSE_H

#include "settings.h"

RUTILE_BEGIN_C

/* True if the text is exactly `count` unsigned integers with `separator` between them, as in "640x480". */
RUTILE_API bool rutile_parse_integers(const char *text, char separator, uint32_t count, uint32_t *numbers);

/* Reads from 1 to `capacity` numbers with commas between them. Returns their count, or 0 for any other text. */
RUTILE_API uint32_t rutile_parse_numbers(const char *text, uint32_t capacity, double *numbers);

/* A number of metres, or of millimetres as in "6.5mm". */
RUTILE_API bool rutile_parse_length(const char *text, double *metres);

/* Parses a scene file's TOML, without its includes, and checks no key. `*text` gets it as UTF-8, and `*json` its keys
 * in their order. All numbers are reals; an infinity is the largest one, and a NaN or a date is null. The caller frees
 * both. `name` is for messages. The option "edit" of `settings`, which may be NULL, changes `*json` alone. */
RUTILE_API rutile_status rutile_parse_toml(const char *name, const void *bytes, size_t size,
                                           const rutile_settings *settings, char **text, char **json,
                                           rutile_error *error);

#define RUTILE_HOST_SIZE 256
#define RUTILE_ADDRESS_SIZE (RUTILE_HOST_SIZE + 8)

/* Splits [HOST]:PORT. The host is empty, a name, an IPv4 address, or an IPv6 address in brackets, which are removed. */
RUTILE_API bool rutile_parse_address(const char *text, char host[RUTILE_HOST_SIZE], uint16_t *port);

/* Joins them again. An IPv6 address gets brackets, unless it has them. */
RUTILE_API void rutile_format_address(const char *host, uint16_t port, char text[RUTILE_ADDRESS_SIZE]);

RUTILE_END_C

#endif
