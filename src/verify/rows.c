#include "verify/rows.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static text_word trimmed(const char *start, const char *end) {
    while (start < end && *start == ' ') start++;
    while (end > start && end[-1] == ' ') end--;
    return (text_word){start, (size_t)(end - start)};
}

/* Gives the number of cells, which may be more than are kept. */
static size_t split_line(text_reader *text, text_word cells[MAX_COLUMNS]) {
    size_t count = 0;
    for (const char *start = text->at;; text->at++) {
        bool is_last = text->at == text->end || *text->at == '\n' || *text->at == '\r';
        if (!is_last && *text->at != ',') continue;
        if (count < MAX_COLUMNS) cells[count] = trimmed(start, text->at);
        count++;
        start = text->at + 1;
        if (is_last) return count;
    }
}

void rows_open(row_reader *rows, const char *path, byte_span file, arena *memory, rutile_error *error) {
    rows->status = text_open(path, file, memory, &rows->text, error);
    if (rows->status == RUTILE_OK) rows->status = text_check(&rows->text);
    rows->column_count = split_line(&rows->text, rows->names);
    if (rows->status == RUTILE_OK && rows->column_count > MAX_COLUMNS)
        rows->status = TEXT_FAIL(&rows->text, "it has more than %d columns", MAX_COLUMNS);
}

bool rows_next(row_reader *rows) {
    while (rows->status == RUTILE_OK && text_next_line(&rows->text)) {
        size_t count = split_line(&rows->text, rows->cells);
        if (count == 1 && rows->cells[0].length == 0) continue;
        if (count == rows->column_count) return true;
        rows->status = TEXT_FAIL(&rows->text, "it has %zu cells, and the first line %zu", count, rows->column_count);
    }
    return false;
}

text_word rows_word(row_reader *rows, const char *prefix, const char *name) {
    char whole[64];
    snprintf(whole, sizeof whole, "%s%s", prefix, name);
    for (size_t i = 0; rows->status == RUTILE_OK && i < rows->column_count; i++)
        if (word_is(rows->names[i], whole)) return rows->cells[i];
    if (rows->status == RUTILE_OK) rows->status = TEXT_FAIL(&rows->text, "there is no column %s", whole);
    return (text_word){"", 0};
}

double rows_real(row_reader *rows, const char *prefix, const char *name) {
    text_word word = rows_word(rows, prefix, name);
    double value = 0;
    if (rows->status == RUTILE_OK) rows->status = text_real(&rows->text, word, &value);
    if (rows->status == RUTILE_OK && !isfinite(value))
        rows->status = TEXT_FAIL(&rows->text, "%s%s is not a finite number", prefix, name);
    return value;
}
