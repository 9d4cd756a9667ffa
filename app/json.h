/* JSON output. */
#ifndef APP_JSON_H
#define APP_JSON_H

#include "report.h"

#include <jansson.h>

/* A JSON string. Text that is not valid UTF-8 is escaped as by text_printable. */
json_t *json_text(const char *text);

/* Adds strings to an array, and returns that array. */
json_t *json_append_texts(json_t *array, const char *const *texts, uint32_t count);

json_t *json_numbers(const double *numbers, size_t count);
json_t *json_bounds(const double bounds[2][3]);

/* Sets the figure's value under its name, and the same name in the object `standard_errors`. */
void json_set_figure(json_t *document, const char *name, rutile_figure figure);

/* Puts `value`, which may be NULL, in the slot, and releases the old one. */
void json_replace(json_t **slot, json_t *value);

/* Both release the document. */
void json_print(json_t *document);
exit_status json_save(json_t *document, const char *path);

#endif
