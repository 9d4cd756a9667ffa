#include "job/lists.h"

#include "base/error.h"
#include "scene/variants.h"
#include "settings/angles.h"

#include <stdlib.h>
#include <string.h>

const list_option list_options[LIST_COUNT] = {
    [LIST_VARIANT] = {"variant", "{variant}", "variants", DEFAULT_VARIANT, RUTILE_MAX_LISTED_VARIANTS},
    [LIST_METAL] = {"metal", "{metal}", "metals", NULL, RUTILE_MAX_LISTED_METALS},
    [LIST_GEM] = {"gem", "{gem}", "gems", NULL, RUTILE_MAX_LISTED_GEMS},
    [LIST_ANGLE] = {"angles", "{angle}", "angles", HERO_ANGLE, RUTILE_MAX_LISTED_ANGLES},
};

static rutile_status check_listed_once(const list_option *option, const name_list *items, rutile_error *error) {
    for (size_t later = 1; later < items->count; later++)
        for (size_t earlier = 0; earlier < later; earlier++)
            if (strcmp(items->items[earlier], items->items[later]) == 0)
                return FAIL(error, RUTILE_BAD_ARGUMENT, "--%s: %s is named twice", option->name, items->items[later]);
    return RUTILE_OK;
}

rutile_status list_split(list_kind kind, const char *text, choice_list *list, rutile_error *error) {
    const list_option *option = &list_options[kind];
    list->is_several = strchr(text, ',');
    bool has_more = true;
    for (const char *next = text; has_more; has_more = *next++) {
        if (list->items.count == option->max_items)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "--%s lists at most %u %s", option->name, option->max_items,
                        option->plural);
        next += strspn(next, " ");
        char *item = strndup(next, strcspn(next, ","));
        if (!item || !ARRAY_PUSH(list->items, item)) {
            free(item);
            return FAIL_MEMORY(error);
        }
        next += strlen(item);
        if (!*item) return FAIL(error, RUTILE_BAD_ARGUMENT, "--%s '%s': a name is missing", option->name, text);
    }
    return check_listed_once(option, &list->items, error);
}

char file_name_character(char character) {
    return (unsigned char)character < ' ' || strchr("/\\:*?\"<>|", character) ? '-' : character;
}
