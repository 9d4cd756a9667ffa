#include "base/names.h"

#include "base/error.h"
#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool names_add(name_list *names, const char *name) {
    char *copy = strdup(name);
    if (copy && ARRAY_PUSH(*names, copy)) return true;
    free(copy);
    return false;
}

void names_free(name_list *names) {
    for (size_t i = 0; i < names->count; i++) free(names->items[i]);
    free(names->items);
    *names = (name_list){0};
}

static rutile_status fail_unknown(const name_list *names, const char *kind, const char *wanted, rutile_error *error) {
    char known[sizeof error->message] = "none";
    for (size_t i = 0, used = 0; i < names->count && used < sizeof known; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%zu \"%s\"", i ? ", " : "", i, names->items[i]);
    return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no %s \"%.200s\"; the model has %s", kind, wanted, known);
}

rutile_status names_find(const name_list *names, const char *kind, const char *wanted, rutile_id *id,
                         rutile_error *error) {
    size_t index = 0;
    while (index < names->count && strcmp(names->items[index], wanted) != 0) index++;
    uint32_t number;
    if (index == names->count && parse_integer(wanted, &number)) index = number;
    if (index >= names->count) return fail_unknown(names, kind, wanted, error);
    *id = (rutile_id)index;
    return RUTILE_OK;
}
