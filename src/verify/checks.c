/* Accumulates the worst error of each named check. */
#include "verify/checks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

check_entry *checks_find(rutile_checks *checks, const char *group, const char *name) {
    check_entry fresh = {0};
    snprintf(fresh.group, sizeof fresh.group, "%s", group);
    snprintf(fresh.name, sizeof fresh.name, "%s", name);
    for (size_t i = 0; i < checks->entries.count; i++) {
        check_entry *entry = &checks->entries.items[i];
        if (strcmp(entry->group, fresh.group) == 0 && strcmp(entry->name, fresh.name) == 0) return entry;
    }
    return ARRAY_PUSH(checks->entries, fresh) ? &checks->entries.items[checks->entries.count - 1] : NULL;
}

void check_compare(check_entry *entry, double error, double limit, const char *place) {
    rutile_check *check = &entry->check;
    if (isnan(error)) error = INFINITY;
    double ratio = error == 0 ? 0 : error / limit;
    check->comparisons++;
    check->failures += !(error <= limit);
    check->worst = MAX(check->worst, error);
    if (ratio <= check->worst_share) return;
    check->worst_share = ratio;
    snprintf(entry->culprit, sizeof entry->culprit, "%s", place);
}

void checks_finalize(rutile_checks *checks) {
    for (size_t i = 0; i < checks->entries.count; i++) {
        check_entry *entry = &checks->entries.items[i];
        entry->check.group = entry->group;
        entry->check.name = entry->name;
        entry->check.culprit = entry->culprit;
    }
}
