/* Names and paths come from files and users, and may hold any bytes. */
#ifndef APP_TEXT_H
#define APP_TEXT_H

/* A copy, to be freed, with \xNN for each byte of a control character or of invalid UTF-8. */
char *text_printable(const char *text);

/* Writes that copy to standard output. */
void text_print(const char *text);

/* As printf would print it, to be freed. */
__attribute__((format(printf, 1, 2))) char *text_format(const char *format, ...);

#endif
