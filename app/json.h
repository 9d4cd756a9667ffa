/* JSON output. */
#ifndef APP_JSON_H
#define APP_JSON_H

#include "base/json_text.h"
#include "report.h"

#include <jansson.h>

/* Adds strings to an array, and returns that array. */
json_t *json_append_texts(json_t *array, const char *const *texts, uint32_t count);

json_t *json_numbers(const double *numbers, size_t count);
json_t *json_bounds(const double bounds[2][3]);

/* Sets the figure's value under its name, and the same name in the object `standard_errors`. */
void json_set_figure(json_t *document, const char *name, rutile_figure figure);

/* Each metric's mean over the views, in that form. */
json_t *json_mean_figures(const rutile_gauging *gauging);

/* Puts `value`, which may be NULL, in the slot, and releases the old one. */
void json_replace(json_t **slot, json_t *value);

/* Both release the document. */
void json_print(json_t *document);
exit_status json_save(json_t *document, const char *path);

#endif
