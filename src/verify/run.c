#include "verify/run.h"

#include <stdarg.h>
#include <stdio.h>

#define NAME_GROUP(name) #name,
const char *const group_names[GROUP_COUNT] = {CHECK_GROUPS(NAME_GROUP)};

const char *findings_text(findings *found, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    va_end(arguments);
    return arena_adopt(&found->texts, text) ?: "";
}
