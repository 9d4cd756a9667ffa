/* The progress bar. It is drawn only when standard error is a terminal. */
#ifndef APP_PROGRESS_H
#define APP_PROGRESS_H

#include <rutile/rutile.h>

void progress_draw(const rutile_progress *progress);
void progress_erase(void);

/* Erases the bar and prints the event's message. */
void progress_report_event(const rutile_cluster_event *event, void *user);

#endif
