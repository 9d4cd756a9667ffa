/* rutile serve */
#include "base/os/clock.h"
#include "base/process/process.h"
#include "base/process/signals.h"
#include "commands.h"
#include "numbers.h"
#include "progress.h"
#include "secret.h"
#include "serving.h"

#include <stdlib.h>

#define FIRST_WORKER_SECONDS 10.0

enum { MAX_LATE_MS = 86400000 };
#define POLL_SECONDS 0.1

static void report_how_to_join(const rutile_server_status *status, const char *made_secret) {
    char *line = serving_join_command(status, made_secret);
    report("to join: %s", line);
    free(line);
}

/* The original ray tracer starts when its user tells it to. This waits for the first worker instead. */
static exit_status wait_for_first_worker(const request *asked, rutile_server *server) {
    double end = seconds_now() + FIRST_WORKER_SECONDS;
    interrupt_catch();
    if (asked->input)
        report("the render starts when a worker joins, or in %.0f seconds", FIRST_WORKER_SECONDS);
    else
        report("there is no scene to render; Ctrl-C ends the server");
    for (bool is_time = false; !is_time && !interrupt_came(); sleep_seconds(POLL_SECONDS)) {
        rutile_error error;
        const rutile_server_status *status;
        TRY(checked(rutile_server_status_create(server, &status, &error), &error));
        is_time = asked->input && (status->worker_count > 0 || seconds_now() >= end);
        rutile_server_status_destroy(status);
    }
    return EXIT_DONE;
}

static exit_status serve(const request *asked, rutile_server *server, const char *made_secret) {
    rutile_error error;
    const rutile_server_status *status;
    TRY(checked(rutile_server_status_create(server, &status, &error), &error));
    report("listening on %s", status->address);
    if (asked->cluster.insecure && (!asked->cluster.listen || *asked->cluster.listen == ':'))
        report("without a secret only this machine can connect; --listen 0.0.0.0:%u lets in every other", status->port);
    if (made_secret) report_how_to_join(status, made_secret);
    rutile_server_status_destroy(status);
    if (asked->cluster.is_legacy) TRY(wait_for_first_worker(asked, server));
    if (!asked->input) return EXIT_DONE;

    rutile_session *session;
    TRY(checked(rutile_session_create(&session, &error), &error));
    rutile_session_set_server(session, server);
    exit_status outcome = render_in_session(asked, session);
    rutile_session_destroy(session);
    return outcome;
}

exit_status run_serve(const request *asked) {
    const cluster_request *flags = &asked->cluster;
    rutile_error error;
    rutile_server_desc desc = rutile_server_defaults();
    uint32_t late_ms = (uint32_t)(1000 * desc.late_seconds);
    secret own;
    TRY(read_count("--wait-for", flags->wait_for, 0, RUTILE_MAX_WORKERS, &desc.wait_for));
    TRY(read_count("--late-ms", flags->late_ms, 100, MAX_LATE_MS, &late_ms));
    TRY(secret_find(flags, &own));
    bool makes_secret = !flags->insecure && !*own.text;
    if (makes_secret) TRY(checked(rutile_secret_make(own.text, &error), &error));
    desc.listen = flags->listen;
    desc.secret = flags->insecure ? NULL : own.text;
    desc.insecure = flags->insecure;
    desc.allow_inexact = flags->allow_inexact;
    desc.late_seconds = (float)late_ms / 1000;
    desc.on_event = progress_report_event;

    process_raise_file_limit();
    rutile_server *server;
    TRY(checked(rutile_server_create(&desc, &server, &error), &error));
    exit_status outcome = serve(asked, server, makes_secret ? own.text : NULL);
    rutile_server_destroy(server);
    return outcome;
}
