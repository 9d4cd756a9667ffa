#include "job/quoting.h"

#include "base/printable.h"

#include <rutile/rutile.h>
#include <stdlib.h>
#include <string.h>

char *rutile_printable(const char *text) { return printable_copy(text, false); }

json_t *json_of_text(const char *text) {
    if (!text) return json_null();
    json_t *string = json_string(text);
    char *escaped = string ? NULL : rutile_printable(text);
    if (escaped) string = json_string(escaped);
    free(escaped);
    return string;
}

/* A spreadsheet would take these as the start of a formula, even in quotes. An apostrophe makes the cell text. */
static bool is_like_formula(const char *text) { return strspn(text + strspn(text, " "), "=+-@\t\r") > 0; }

void write_csv_text(const char *text, FILE *file) {
    fputs(is_like_formula(text) ? "\"'" : "\"", file);
    for (const char *next = text; *next; next++) {
        if (*next == '"') fputc('"', file);
        fputc(*next, file);
    }
    fputc('"', file);
}

void write_markup_text(const char *text, size_t length, FILE *file) {
    for (size_t i = 0; i < length; i++) {
        if (strchr("<>&\"'", text[i]))
            fprintf(file, "&#%d;", text[i]);
        else
            fputc(text[i], file);
    }
}

void write_url_path(const char *path, FILE *file) {
    for (const unsigned char *next = (const unsigned char *)path; *next; next++) {
        bool is_letter = (*next | 0x20) >= 'a' && (*next | 0x20) <= 'z';
        fprintf(file, is_letter || strchr("0123456789/-._~", *next) ? "%c" : "%%%02X", *next);
    }
}
