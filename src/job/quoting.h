/* Writes users' text into other formats, so that it stays text. */
#ifndef JOB_QUOTING_H
#define JOB_QUOTING_H

#include <stdio.h>

/* One cell, quoted as in RFC 4180, which a spreadsheet does not take for a formula. */
void write_csv_text(const char *text, FILE *file);

/* A relative path as a URL, with all but letters, digits and "/-._~" percent-encoded. */
void write_url_path(const char *path, FILE *file);

#endif
