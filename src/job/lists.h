/* The options that a job takes as lists with commas, such as --gem ruby,topaz. Each multiplies an input's shots, and
 * has a placeholder for the names of outputs. */
#ifndef JOB_LISTS_H
#define JOB_LISTS_H

#include "base/names.h"

/* In the order of the default output's name. The last one changes from each shot to the next. */
typedef enum list_kind { LIST_VARIANT, LIST_METAL, LIST_GEM, LIST_ANGLE, LIST_COUNT } list_kind;

typedef struct list_option {
    const char *name, *placeholder;
    const char *plural; /* for messages */
    const char *usual;  /* what the placeholder stands for without the option; NULL if it then has no meaning */
    uint32_t max_items;
} list_option;

extern const list_option list_options[LIST_COUNT];

/* The value of one such option. Without the option it has no item. */
typedef struct choice_list {
    name_list items;
    bool is_several; /* it was written as a list, or as "all" */
} choice_list;

/* Splits `text` at its commas, and refuses an empty or repeated item. Free the items also after a failure. */
rutile_status list_split(list_kind kind, const char *text, choice_list *list, rutile_error *error);

/* What a character of an item becomes in a file's name: a hyphen, if some file system does not allow it. */
char file_name_character(char character);

#endif
