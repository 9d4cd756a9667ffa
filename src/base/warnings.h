/* The list of warnings that a load or a render collects for the user. */
#ifndef BASE_WARNINGS_H
#define BASE_WARNINGS_H

#include "base/names.h"

enum { MAX_WARNINGS = 100 };

/* A zeroed list is empty. */
typedef struct warning_list {
    char **items;
    size_t count, capacity;
    ARRAY(struct warning_group) groups;
} warning_list;

/* Adds a warning, unless it is a duplicate or memory runs out. When the list is full, its last entry says so. */
__attribute__((format(printf, 2, 3))) void warnings_add(warning_list *warnings, const char *format, ...);

/* Groups warnings by `cause`, a key that is not shown and whose digits are ignored. The first warning of a group is
 * kept, followed by the `subject` of the next few and a count of the rest. */
__attribute__((format(printf, 4, 5))) void warnings_add_alike(warning_list *warnings, const char *cause,
                                                              const char *subject, const char *format, ...);

/* Turns an error message of the form "SUBJECT: CAUSE" into the grouped warning "PLACE: SUBJECT: CAUSE; CONSEQUENCE". */
void warnings_add_failure(warning_list *warnings, const char *place, const char *message, const char *consequence);

void warnings_add_all(warning_list *warnings, const warning_list *more);
void warnings_free(warning_list *warnings);

#endif
