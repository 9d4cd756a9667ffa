/* rutile work */
#include "base/process/signals.h"
#include "commands.h"
#include "numbers.h"
#include "progress.h"
#include "secret.h"
#include "work_log.h"

#include <stdlib.h>
#include <string.h>

#define WATCH_SECONDS 0.1

enum { MAX_CACHE_MB = 1 << 24, MAX_CLIENTS = 32 };

/* The workers of this process, one for each device. */
typedef struct client_list {
    rutile_client *items[MAX_CLIENTS];
    work_log logs[MAX_CLIENTS];
    size_t count;
} client_list;

static exit_status start_clients(rutile_client_desc desc, char *devices, client_list *clients) {
    rutile_error error;
    for (; devices; clients->count++) {
        if (clients->count == MAX_CLIENTS) return FAIL(EXIT_BAD_INPUT, "work can use at most %d devices", MAX_CLIENTS);
        desc.device = strsep(&devices, ",");
        desc.device += strspn(desc.device, " ");
        TRY(checked(rutile_client_create(&desc, &clients->items[clients->count], &error), &error));
    }
    return EXIT_DONE;
}

/* Logs the workers' activity until they end. The first failure ends them all. */
static exit_status watch_clients(client_list *clients) {
    for (size_t at_work = clients->count; at_work > 0 && !interrupt_came();) {
        at_work = 0;
        for (size_t i = 0; i < clients->count; i++) {
            const rutile_client_status *status = rutile_client_watch(clients->items[i], at_work ? 0 : WATCH_SECONDS);
            work_log_update(&clients->logs[i], status);
            TRY(checked(status->outcome.status, &status->outcome));
            at_work += status->activity != RUTILE_ACTIVITY_GONE;
        }
    }
    for (size_t i = 0; i < clients->count; i++)
        work_log_end_job(&clients->logs[i], rutile_client_watch(clients->items[i], 0));
    return EXIT_DONE;
}

exit_status run_work(const request *asked) {
    const cluster_request *flags = &asked->cluster;
    rutile_render_desc render = rutile_render_defaults();
    rutile_settings_fill_render(asked->settings, &render);
    rutile_client_desc desc = rutile_client_defaults();
    uint32_t cache_mb = (uint32_t)(desc.cache_bytes >> 20);
    secret own;
    TRY(read_count("--cache-mb", flags->cache_mb, 0, MAX_CACHE_MB, &cache_mb));
    TRY(secret_find(flags, &own));
    if (!flags->insecure && !*own.text)
        return FAIL(EXIT_BAD_INPUT, "work needs the server's secret, in RUTILE_TOKEN or a --token-file; or --insecure");
    desc.server = asked->input;
    desc.secret = flags->insecure ? NULL : own.text;
    desc.insecure = flags->insecure;
    desc.once = flags->once;
    desc.must_reach = desc.allow_original = flags->is_legacy;
    desc.threads = render.threads;
    desc.cache_bytes = (uint64_t)cache_mb << 20;
    desc.on_event = progress_report_event;

    interrupt_catch();
    report("connecting to %s", desc.server);
    client_list clients = {0};
    char *devices = allocated(strdup(render.device ? render.device : "auto"));
    exit_status outcome = start_clients(desc, devices, &clients);
    if (outcome == EXIT_DONE) outcome = watch_clients(&clients);
    for (size_t i = 0; i < clients.count; i++) rutile_client_destroy(clients.items[i]);
    free(devices);
    return outcome;
}
