/* Names and paths come from files and users, and may hold any bytes. */
#ifndef APP_TEXT_H
#define APP_TEXT_H

#include <stddef.h>

/* A copy, to be freed, with \xNN for each byte of a control character or of invalid UTF-8. */
char *text_printable(const char *text);

/* Writes that copy to standard output. */
void text_print(const char *text);

/* The file's name without its folder and its extension. The caller frees it. */
char *text_stem(const char *path);

/* The place of a word among `choices`, which are written as in "on|off"; or -1. */
int choice_among(const char *choices, const char *word, size_t length);

/* As printf would print it, to be freed. */
__attribute__((format(printf, 1, 2))) char *text_format(const char *format, ...);

#endif
