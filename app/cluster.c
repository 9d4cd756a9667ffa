/* rutile serve and rutile work */
#include "clock.h"
#include "commands.h"
#include "interrupt.h"
#include "progress.h"
#include "serving.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define WATCH_SECONDS 0.1
#define GATHERING_SECONDS 10.0

enum { MOST_SECRET_BYTES = 4096, MOST_LATE_MS = 86400000, MOST_CACHE_MB = 1 << 24, MOST_CLIENTS = 32 };

typedef struct secret {
    char text[MOST_SECRET_BYTES + 2]; /* "" if there is none */
} secret;

static exit_status read_token_file(const char *path, secret *found) {
    FILE *file = fopen(path, "r");
    size_t size = file ? fread(found->text, 1, sizeof found->text - 1, file) : 0;
    int failure = !file || ferror(file) ? errno : 0;
    if (file) fclose(file);
    if (failure != 0) return FAIL(EXIT_BAD_INPUT, "%s: cannot be read: %s", path, strerror(failure));
    found->text[size] = 0;
    return strlen(found->text) == size ? EXIT_DONE : FAIL(EXIT_BAD_INPUT, "%s: a secret must be UTF-8 text", path);
}

static void trim(char *text) {
    char *start = text + (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0);
    while (isspace((unsigned char)*start)) start++;
    size_t length = strlen(start);
    while (length > 0 && isspace((unsigned char)start[length - 1])) length--;
    memmove(text, start, length);
    text[length] = 0;
}

static exit_status find_secret(const cluster_request *asked, secret *found) {
    *found = (secret){0};
    if (asked->insecure && asked->token_file) return FAIL(EXIT_BAD_INPUT, "--insecure takes no --token-file");
    if (asked->insecure) {
        report("warning: %snothing is encrypted, and the other side is not asked who it is",
               asked->is_legacy ? "" : "--insecure: ");
        return EXIT_DONE;
    }
    const char *variable = getenv("RUTILE_TOKEN"), *source = asked->token_file ? asked->token_file : "RUTILE_TOKEN";
    if (asked->token_file)
        TRY(read_token_file(source, found));
    else if (variable)
        snprintf(found->text, sizeof found->text, "%s", variable);
    if (strlen(found->text) > MOST_SECRET_BYTES)
        return FAIL(EXIT_BAD_INPUT, "%s: a secret has at most %d bytes", source, MOST_SECRET_BYTES);
    trim(found->text);
    return asked->token_file && !*found->text ? FAIL(EXIT_BAD_INPUT, "%s: it holds no secret", source) : EXIT_DONE;
}

/* Without text, the number stays. */
static exit_status read_count(const char *flag, const char *text, uint32_t least, uint32_t most, uint32_t *number) {
    if (!text) return EXIT_DONE;
    unsigned long long value = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || value < least || value > most)
        return FAIL(EXIT_BAD_INPUT, "%s '%s': expected a whole number from %u to %u", flag, text, least, most);
    *number = (uint32_t)value;
    return EXIT_DONE;
}

static void report_event(const rutile_cluster_event *event, void *user) {
    (void)user;
    progress_erase();
    report("%s", event->message);
}

/* ---- serve ---- */

static void report_how_to_join(const rutile_server_status *status, const char *made_secret) {
    char *line = serving_join_command(status, made_secret);
    report("to join: %s", line);
    free(line);
}

/* The original starts when its user says so. Without a window, the first worker stands in for that. */
static exit_status gather(const request *asked, rutile_server *server) {
    double end = clock_seconds() + GATHERING_SECONDS;
    interrupt_catch();
    if (asked->input)
        report("the render starts when a worker joins, or in %.0f seconds", GATHERING_SECONDS);
    else
        report("there is no scene to render; Ctrl-C ends the server");
    for (bool is_time = false; !is_time && !interrupt_came(); usleep((useconds_t)(1e6 * WATCH_SECONDS))) {
        rutile_error error;
        const rutile_server_status *status;
        TRY(checked(rutile_server_status_create(server, &status, &error), &error));
        is_time = asked->input && (status->worker_count > 0 || clock_seconds() >= end);
        rutile_server_status_destroy(status);
    }
    return EXIT_DONE;
}

static exit_status serve(const request *asked, rutile_server *server, const char *made_secret) {
    rutile_error error;
    const rutile_server_status *status;
    TRY(checked(rutile_server_status_create(server, &status, &error), &error));
    report("listening on %s", status->address);
    if (made_secret) report_how_to_join(status, made_secret);
    rutile_server_status_destroy(status);
    if (asked->cluster.is_legacy) TRY(gather(asked, server));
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
    TRY(read_count("--late-ms", flags->late_ms, 100, MOST_LATE_MS, &late_ms));
    TRY(find_secret(flags, &own));
    bool makes_secret = !flags->insecure && !*own.text;
    if (makes_secret) TRY(checked(rutile_secret_make(own.text, &error), &error));
    desc.listen = flags->listen;
    desc.secret = flags->insecure ? NULL : own.text;
    desc.insecure = flags->insecure;
    desc.allow_inexact = flags->allow_inexact;
    desc.late_seconds = (float)late_ms / 1000;
    desc.on_event = report_event;

    serving_allow_many_files();
    rutile_server *server;
    TRY(checked(rutile_server_create(&desc, &server, &error), &error));
    exit_status outcome = serve(asked, server, makes_secret ? own.text : NULL);
    rutile_server_destroy(server);
    return outcome;
}

/* ---- work ---- */

/* One for each device. */
typedef struct client_list {
    rutile_client *items[MOST_CLIENTS];
    size_t count;
} client_list;

static exit_status start_clients(rutile_client_desc desc, char *devices, client_list *clients) {
    rutile_error error;
    for (; devices; clients->count++) {
        if (clients->count == MOST_CLIENTS)
            return FAIL(EXIT_BAD_INPUT, "work can use at most %d devices", MOST_CLIENTS);
        desc.device = strsep(&devices, ",");
        desc.device += strspn(desc.device, " ");
        TRY(checked(rutile_client_create(&desc, &clients->items[clients->count], &error), &error));
    }
    return EXIT_DONE;
}

/* The first failure ends them all. */
static exit_status watch_clients(const client_list *clients) {
    for (size_t at_work = clients->count; at_work > 0 && !interrupt_came();) {
        at_work = 0;
        for (size_t i = 0; i < clients->count; i++) {
            const rutile_client_status *status = rutile_client_watch(clients->items[i], at_work ? 0 : WATCH_SECONDS);
            TRY(checked(status->outcome.status, &status->outcome));
            at_work += status->activity != RUTILE_ACTIVITY_GONE;
        }
    }
    return EXIT_DONE;
}

exit_status run_work(const request *asked) {
    const cluster_request *flags = &asked->cluster;
    rutile_render_desc render = rutile_render_defaults();
    rutile_settings_fill_render(asked->settings, &render);
    rutile_client_desc desc = rutile_client_defaults();
    uint32_t cache_mb = (uint32_t)(desc.cache_bytes >> 20);
    secret own;
    TRY(read_count("--cache-mb", flags->cache_mb, 0, MOST_CACHE_MB, &cache_mb));
    TRY(find_secret(flags, &own));
    if (!flags->insecure && !*own.text)
        return FAIL(EXIT_BAD_INPUT, "work needs the server's secret, in RUTILE_TOKEN or a --token-file; or --insecure");
    desc.server = asked->input;
    desc.secret = flags->insecure ? NULL : own.text;
    desc.insecure = flags->insecure;
    desc.once = flags->once;
    desc.must_reach = desc.allow_original = flags->is_legacy;
    desc.threads = render.threads;
    desc.cache_bytes = (uint64_t)cache_mb << 20;
    desc.on_event = report_event;

    interrupt_catch();
    client_list clients = {0};
    char *devices = allocated(strdup(render.device ? render.device : "auto"));
    exit_status outcome = start_clients(desc, devices, &clients);
    if (outcome == EXIT_DONE) outcome = watch_clients(&clients);
    for (size_t i = 0; i < clients.count; i++) rutile_client_destroy(clients.items[i]);
    free(devices);
    return outcome;
}
