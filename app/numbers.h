/* Numbers in those flags that are the command's own. */
#ifndef NUMBERS_H
#define NUMBERS_H

#include "report.h"

/* From 1 to `most` numbers between commas, none of them beyond `limit` either way. Returns their count, or else 0. */
size_t scan_numbers(const char *text, double limit, uint32_t most, double *numbers);

/* Without text, the number stays. */
exit_status read_number(const char *flag, const char *text, double least, double most, float *number);
exit_status read_count(const char *flag, const char *text, uint32_t least, uint32_t most, uint32_t *number);

#endif
