/* The check groups' names, and the report's strings. */
#include "verify/run.h"

#include <stdarg.h>
#include <stdio.h>

#define NAME_GROUP(name) #name,
const char *const group_names[GROUP_COUNT] = {CHECK_GROUPS(NAME_GROUP)};

const char *report_format(verify_report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    va_end(arguments);
    return arena_adopt(&report->texts, text) ?: "";
}
