/* A list of checks, each the worst of many comparisons. */
#ifndef VERIFY_CHECKS_H
#define VERIFY_CHECKS_H

#include "base/array.h"

#include <rutile/rutile.h>

typedef struct check_entry {
    rutile_check check; /* checks_finalize points it at the fields below */
    char group[48], name[96], culprit[48];
} check_entry;

struct rutile_checks {
    ARRAY(check_entry) entries;
};

/* Adds the check if it is new. It lasts until the next call. NULL when memory runs out. */
check_entry *checks_find(rutile_checks *checks, const char *group, const char *name);

/* An error that is no number fails. */
void check_compare(check_entry *entry, double error, double limit, const char *place);

/* When the list is complete. */
void checks_finalize(rutile_checks *checks);

#endif
