/* Things that a user should hear of, but that stop nothing. */
#ifndef BASE_WARNINGS_H
#define BASE_WARNINGS_H

#include "base/names.h"

enum { MAX_WARNINGS = 100 };

/* A zeroed one is empty. */
typedef struct warning_list {
    char **items;
    size_t count, capacity;
    ARRAY(struct warning_group) groups;
} warning_list;

/* A repeat is dropped, and so is one that memory cannot hold. The last place says that there were more. */
__attribute__((format(printf, 2, 3))) void warnings_add(warning_list *warnings, const char *format, ...);

/* For a cause that can recur. Its first warning is kept, and ends with the `subject` of the next few and a count of the
 * rest. `cause` is not shown; two that differ only in numbers are the same. */
__attribute__((format(printf, 4, 5))) void warnings_add_alike(warning_list *warnings, const char *cause,
                                                              const char *subject, const char *format, ...);

/* For the message of a failure that reads "SUBJECT: CAUSE". The warning is "PLACE: SUBJECT: CAUSE; CONSEQUENCE". */
void warnings_add_failure(warning_list *warnings, const char *place, const char *message, const char *consequence);

void warnings_free(warning_list *warnings);

#endif
