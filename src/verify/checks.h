/* A list of named checks. Each records the worst of many comparisons with a limit. */
#ifndef VERIFY_CHECKS_H
#define VERIFY_CHECKS_H

#include "base/array.h"

#include <rutile/rutile.h>

typedef struct check_entry {
    rutile_check check; /* checks_finalize points its strings at the arrays below */
    char group[48], name[96], culprit[48];
} check_entry;

struct rutile_checks {
    ARRAY(check_entry) entries;
};

/* Finds a check, or adds it. The pointer is valid until the next call. Returns NULL if memory runs out. */
check_entry *checks_find(rutile_checks *checks, const char *group, const char *name);

/* Records one comparison. An error that is NaN fails. */
void check_compare(check_entry *entry, double error, double limit, const char *place);

/* Call this once the list is complete. */
void checks_finalize(rutile_checks *checks);

#endif
