/* Makes any bytes safe to show. */
#ifndef BASE_PRINTABLE_H
#define BASE_PRINTABLE_H

#include <stdbool.h>

/* A copy from malloc, or NULL, with \xNN for each byte of a control character or of invalid UTF-8. With
 * `is_reversible`, a backslash before an x is escaped too, so that printable_decode gives the same bytes again. */
char *printable_copy(const char *text, bool is_reversible);

/* A copy from malloc, or NULL, with its byte for each \xNN but \x00. */
char *printable_decode(const char *text);

#endif
