/* Says on standard error what a worker is doing. Scenes that follow one another closely count as one job, so a long
 * sequence takes no more lines than a picture. */
#ifndef APP_WORK_LOG_H
#define APP_WORK_LOG_H

#include <rutile/rutile.h>

typedef enum work_phase { WORK_CONNECTING, WORK_WAITING, WORK_RECEIVING, WORK_TRACING } work_phase;

/* The log of one device. A zeroed one is new. */
typedef struct work_log {
    work_phase phase;       /* as last reported */
    uint64_t scenes, paths; /* in the last status */
    uint64_t paths_before;  /* the count of paths when this job began */
    double started_at, busy_at, reported_at;
} work_log;

void work_log_update(work_log *log, const rutile_client_status *status);

/* Prints a summary of the current job, if there is one. */
void work_log_end_job(work_log *log, const rutile_client_status *status);

#endif
