/* Reads CSV without quoting. Cells are looked up by the column names in the first line. */
#ifndef VERIFY_CSV_H
#define VERIFY_CSV_H

#include "formats/text.h"

enum { MAX_COLUMNS = 256 };

typedef struct csv_reader {
    text_reader text;
    size_t column_count;
    text_word names[MAX_COLUMNS], cells[MAX_COLUMNS];
    rutile_status status; /* the first error; after it, cells are empty and there are no more rows */
} csv_reader;

void csv_open(csv_reader *csv, const char *path, byte_span file, arena *memory, rutile_error *error);

/* Advances to the next non-empty row. Returns false at the end. */
bool csv_next_row(csv_reader *csv);

/* These read the cell in the column whose name is `prefix` followed by `name`. */
text_word csv_cell(csv_reader *csv, const char *prefix, const char *name);
double csv_real(csv_reader *csv, const char *prefix, const char *name);

#endif
