#include "work_log.h"

#include "base/os/clock.h"
#include "report.h"

#include <inttypes.h>

#define IDLE_SECONDS 2.0      /* a job counts as over after this long without work */
#define PROGRESS_SECONDS 60.0 /* between two progress lines of one job */

static void report_tracing(work_log *log, const rutile_client_status *status, double now) {
    if (log->phase != WORK_TRACING) {
        report("tracing on %s", status->device);
        log->phase = WORK_TRACING;
        log->started_at = log->reported_at = now;
        log->paths_before = log->paths;
    } else if (now - log->reported_at >= PROGRESS_SECONDS) {
        report("tracing on %s: %" PRIu64 " paths so far, %.0f a second", status->device,
               status->paths - log->paths_before, status->paths_a_second);
        log->reported_at = now;
    }
}

void work_log_end_job(work_log *log, const rutile_client_status *status) {
    if (log->phase == WORK_TRACING)
        report("done: traced %" PRIu64 " paths on %s in %.1f s", status->paths - log->paths_before, status->device,
               log->busy_at - log->started_at);
    log->phase = WORK_CONNECTING;
}

void work_log_update(work_log *log, const rutile_client_status *status) {
    double now = seconds_now();
    bool has_new_scene = status->scenes > log->scenes, has_traced = status->paths > log->paths;
    if (has_new_scene && log->phase < WORK_RECEIVING) {
        report("receiving a scene from %s for %s", status->server, status->device);
        log->phase = WORK_RECEIVING;
    }
    if (has_traced) report_tracing(log, status, now);
    log->scenes = status->scenes;
    log->paths = status->paths;
    if (has_new_scene || has_traced || status->activity != RUTILE_ACTIVITY_IDLE || log->busy_at == 0)
        log->busy_at = now;

    if (status->activity == RUTILE_ACTIVITY_CONNECTING) {
        work_log_end_job(log, status);
    } else if (log->phase != WORK_WAITING && now - log->busy_at >= IDLE_SECONDS) {
        work_log_end_job(log, status);
        report("waiting for work from %s: %s", status->server,
               status->is_server_rendering ? "it is rendering, and may be waiting for more workers"
                                           : "it is not rendering");
        log->phase = WORK_WAITING;
    }
}
