/* Parses the numbers of flags that are not library options. */
#ifndef NUMBERS_H
#define NUMBERS_H

#include "report.h"

/* Parses up to `most` comma-separated numbers within -limit..limit. Returns their count, or 0 for bad text. */
size_t scan_numbers(const char *text, double limit, uint32_t most, double *numbers);

/* Each reports a value that is out of range. If `text` is NULL, `*number` is unchanged. */
exit_status read_number(const char *flag, const char *text, double least, double most, float *number);
exit_status read_count(const char *flag, const char *text, uint32_t least, uint32_t most, uint32_t *number);

#endif
