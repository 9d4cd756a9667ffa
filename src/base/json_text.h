/* Any bytes as a JSON string. */
#ifndef BASE_JSON_TEXT_H
#define BASE_JSON_TEXT_H

#include "base/printable.h"

#include <jansson.h>
#include <stdlib.h>

/* Text that is not valid UTF-8 is escaped as by printable_copy. NULL gives JSON's null. */
static inline json_t *json_text(const char *text) {
    if (!text) return json_null();
    json_t *string = json_string(text);
    char *escaped = string ? NULL : printable_copy(text, false);
    if (escaped) string = json_string(escaped);
    free(escaped);
    return string;
}

#endif
