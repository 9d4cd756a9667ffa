#include "base/warnings.h"

#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>

void warnings_add(warning_list *warnings, const char *format, ...) {
    if (warnings->count == MAX_WARNINGS) return;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    spell_from(text, sizeof text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->items[i], text) == 0) return;
    char *kept = strdup(warnings->count == MAX_WARNINGS - 1 ? "further warnings are left out" : text);
    if (kept && !ARRAY_PUSH(*warnings, kept)) free(kept);
}

void warnings_free(warning_list *warnings) {
    for (size_t i = 0; i < warnings->count; i++) free(warnings->items[i]);
    free(warnings->items);
    *warnings = (warning_list){0};
}
