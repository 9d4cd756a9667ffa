/* Splits CSV lines into cells, and finds cells by column name. */
#include "verify/csv.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static text_word trimmed(const char *start, const char *end) {
    while (start < end && *start == ' ') start++;
    while (end > start && end[-1] == ' ') end--;
    return (text_word){start, (size_t)(end - start)};
}

/* Returns the number of cells in the line. Only the first MAX_COLUMNS are stored. */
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

void csv_open(csv_reader *csv, const char *path, byte_span file, arena *memory, rutile_error *error) {
    csv->status = text_open(path, file, memory, &csv->text, error);
    if (csv->status == RUTILE_OK) csv->status = text_check(&csv->text);
    csv->column_count = split_line(&csv->text, csv->names);
    if (csv->status == RUTILE_OK && csv->column_count > MAX_COLUMNS)
        csv->status = TEXT_FAIL(&csv->text, "it has more than %d columns", MAX_COLUMNS);
}

bool csv_next_row(csv_reader *csv) {
    while (csv->status == RUTILE_OK && text_next_line(&csv->text)) {
        size_t count = split_line(&csv->text, csv->cells);
        if (count == 1 && csv->cells[0].length == 0) continue;
        if (count == csv->column_count) return true;
        csv->status = TEXT_FAIL(&csv->text, "it has %zu cells, and the first line %zu", count, csv->column_count);
    }
    return false;
}

text_word csv_cell(csv_reader *csv, const char *prefix, const char *name) {
    char whole[64];
    snprintf(whole, sizeof whole, "%s%s", prefix, name);
    for (size_t i = 0; csv->status == RUTILE_OK && i < csv->column_count; i++)
        if (word_is(csv->names[i], whole)) return csv->cells[i];
    if (csv->status == RUTILE_OK) csv->status = TEXT_FAIL(&csv->text, "there is no column %s", whole);
    return (text_word){"", 0};
}

double csv_real(csv_reader *csv, const char *prefix, const char *name) {
    text_word word = csv_cell(csv, prefix, name);
    double value = 0;
    if (csv->status == RUTILE_OK) csv->status = text_real(&csv->text, word, &value);
    if (csv->status == RUTILE_OK && !isfinite(value))
        csv->status = TEXT_FAIL(&csv->text, "%s%s is not a finite number", prefix, name);
    return value;
}
