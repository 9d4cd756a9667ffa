/* A table of comma-separated values without quotes, read by the names in its first line. */
#ifndef VERIFY_ROWS_H
#define VERIFY_ROWS_H

#include "formats/text.h"

enum { MAX_COLUMNS = 256 };

typedef struct row_reader {
    text_reader text;
    size_t column_count;
    text_word names[MAX_COLUMNS], cells[MAX_COLUMNS];
    rutile_status status; /* of the first fault. After one, cells are empty and there are no more rows */
} row_reader;

void rows_open(row_reader *rows, const char *path, byte_span file, arena *memory, rutile_error *error);

/* Passes over empty lines. False at the end. */
bool rows_next(row_reader *rows);

/* The column's name is the two parts joined. */
text_word rows_word(row_reader *rows, const char *prefix, const char *name);
double rows_real(row_reader *rows, const char *prefix, const char *name);

#endif
