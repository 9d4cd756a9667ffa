#include "text.h"

#include "base/array.h"
#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

/* The length of the first character if it is printable, or else 0. */
static size_t printable_length(const char *text, size_t size) {
    wchar_t character;
    size_t length = mbrtowc(&character, text, size, &(mbstate_t){0});
    return length <= size && iswprint((wint_t)character) ? length : 0;
}

char *text_printable(const char *text) {
    const char *end = text + strlen(text);
    char *copy = allocated(calloc((size_t)(end - text) + 1, strlen("\\xNN"))), *next = copy;
    while (text < end) {
        size_t length = printable_length(text, (size_t)(end - text));
        if (length > 0)
            next = mempcpy(next, text, length);
        else
            next += sprintf(next, "\\x%02x", (unsigned char)*text);
        text += MAX(length, 1);
    }
    return copy;
}

void text_print(const char *text) {
    char *printable = text_printable(text);
    fputs(printable, stdout);
    free(printable);
}

char *text_format(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return allocated(length < 0 ? NULL : text);
}

int choice_among(const char *choices, const char *word, size_t length) {
    for (int place = 0; *choices; choices += *choices == '|', place++) {
        if (strcspn(choices, "|") == length && strncmp(choices, word, length) == 0) return place;
        choices += strcspn(choices, "|");
    }
    return -1;
}
