/* The names of outputs: fields such as {name}, and in a sequence #### for the frame's number. */
#ifndef APP_PATTERNS_H
#define APP_PATTERNS_H

#include "guard.h"
#include "report.h"
#include "request.h"

/* Outputs must differ from frame to frame. */
exit_status patterns_check_frames(const request *asked);
exit_status patterns_check_frame(const char *pattern, const char *role);

/* From malloc. Without a request, fields stay. */
char *pattern_filled(const char *pattern, const request *asked, uint32_t frame);

/* The request for one picture, with its own names. The second adds a default output if it has no picture. */
request patterns_fill_named(const request *asked, uint32_t frame);
request patterns_fill(const request *asked, uint32_t frame);
void patterns_free(request *filled);

#endif
