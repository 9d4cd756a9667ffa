/* Writes users' text into other formats, so that it stays text. */
#ifndef JOB_QUOTING_H
#define JOB_QUOTING_H

#include <jansson.h>
#include <stdio.h>

/* Bytes that are not UTF-8 are shown as \xNN. NULL gives JSON's null. */
json_t *json_of_text(const char *text);

/* One cell, quoted as in RFC 4180, which a spreadsheet does not take for a formula. */
void write_csv_text(const char *text, FILE *file);

/* For HTML and XML, between tags or in a quoted attribute. */
void write_markup_text(const char *text, size_t length, FILE *file);

/* A relative path as a URL, with all but letters, digits and "/-._~" percent-encoded. */
void write_url_path(const char *path, FILE *file);

#endif
