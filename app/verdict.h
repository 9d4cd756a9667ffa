/* Prints the result of rutile verify, or makes a JSON record of it. */
#ifndef APP_VERDICT_H
#define APP_VERDICT_H

#include "json.h"

void verdict_print(const rutile_verdict *verdict);

/* `extra` is one more group, or NULL. */
json_t *verdict_record(const rutile_verdict *verdict, const rutile_verify_desc *desc, const char *date,
                       const rutile_group_result *extra);

#endif
