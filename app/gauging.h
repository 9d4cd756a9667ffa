/* What `gem metrics` and `gem tilt` share: the stone, its measuring, and the numbers in their flags. */
#ifndef APP_GAUGING_H
#define APP_GAUGING_H

#include "report.h"
#include "request.h"

#define MAX_TILT 90
#define MAX_AZIMUTH 360

/* From 1 to `most` numbers between commas, none of them beyond `limit` either way. Returns their count, or else 0. */
size_t gauging_scan(const char *text, double limit, size_t most, double *numbers);

/* `desc` has its views and its usual error. That error is of a mean of so many `averaged` views. The caller destroys
 * `*gauging`, also after a failure. */
exit_status gauging_run(const request *asked, rutile_gauge_desc desc, uint32_t averaged, rutile_gauging **gauging);

#endif
