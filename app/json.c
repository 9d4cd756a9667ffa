#include "json.h"

#include <string.h>

void json_replace(json_t **slot, json_t *value) {
    json_decref(*slot);
    *slot = value;
}

json_t *json_append_texts(json_t *array, const char *const *texts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) json_array_append_new(array, json_text(texts[i]));
    return array;
}

json_t *json_numbers(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, json_real(numbers[i]));
    return list;
}

json_t *json_bounds(const double bounds[2][3]) {
    return json_pack("[o, o]", json_numbers(bounds[0], 3), json_numbers(bounds[1], 3));
}

/* Serialises and releases the document. The text is ASCII, because JSON allows some control characters that a terminal
 * obeys. */
static char *serialise(json_t *document) {
    char *text = json_dumps(document, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    json_decref(document);
    return allocated(text);
}

void json_set_figure(json_t *document, const char *name, rutile_figure figure) {
    json_t *errors = json_incref(json_object_get(document, "standard_errors")) ?: json_object();
    json_object_set_new(errors, name, json_real(figure.standard_error));
    json_object_del(document, "standard_errors"); /* so that it comes last */
    json_object_set_new(document, name, json_real(figure.value));
    json_object_set_new(document, "standard_errors", errors);
}

void json_print(json_t *document) {
    char *text = serialise(document);
    puts(text);
    free(text);
}

exit_status json_save(json_t *document, const char *path) {
    char *text = serialise(document);
    size_t length = strlen(text);
    text[length] = '\n';
    rutile_error error;
    exit_status status = checked(rutile_file_write(path, text, length + 1, &error), &error);
    free(text);
    return status;
}

json_t *json_mean_figures(const rutile_gauging *gauging) {
    json_t *document = json_object();
    for (uint32_t metric = 0; rutile_metric_name(metric); metric++)
        json_set_figure(document, rutile_metric_name(metric), rutile_gauging_mean(gauging, (rutile_metric)metric));
    return document;
}
