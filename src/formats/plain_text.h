/* Writes any bytes as one line of valid UTF-8. */
#ifndef FORMATS_PLAIN_TEXT_H
#define FORMATS_PLAIN_TEXT_H

#include <stdint.h>
#include <stdio.h>

/* Returns the next character and moves `*text` past it; 0 at the end. A control character or a line break gives a
 * space, and what is not a character in UTF-8 gives U+FFFD. */
uint32_t plain_text_next(const char **text);

void plain_text_write(const char *text, FILE *file);

/* From malloc; NULL when memory runs out. */
char *plain_text_copy(const char *text);

/* For HTML and XML, between tags or in a quoted attribute. */
void plain_text_write_xml(const char *text, FILE *file);

#endif
