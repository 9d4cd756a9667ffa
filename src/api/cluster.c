/* The public functions on servers and their workers. */
#include "api/descs.h"
#include "base/processor.h"
#include "cluster/client.h"
#include "cluster/server.h"
#include "cluster/tls.h"
#include "render/render.h"
#include "scene/checks.h"

#include <stdlib.h>

rutile_status rutile_secret_make(char secret[RUTILE_SECRET_SIZE], rutile_error *error) {
    TRY(processor_check(error));
    return tls_make_secret(secret, error);
}

rutile_status rutile_secret_check(const char *secret, rutile_error *error) {
    TRY(processor_check(error));
    return tls_check_secret(secret, error);
}

rutile_status rutile_server_create(const rutile_server_desc *desc, rutile_server **server, rutile_error *error) {
    *server = NULL;
    TRY(processor_check(error));
    COMPLETE_DESC(server, desc, full);
    TRY(check_range("wait_for", (float)full.wait_for, 0, RUTILE_MAX_WORKERS, error));
    TRY(check_range("late_seconds", full.late_seconds, 0.01f, MAX_SECONDS, error));
    return server_create(&full, server, error);
}

void rutile_server_destroy(rutile_server *server) {
    if (server) server_destroy(server);
}

void rutile_session_set_server(rutile_session *session, rutile_server *server) {
    session->remote_executor = server ? server_remote_executor(server) : NULL;
}

rutile_status rutile_server_status_create(rutile_server *server, const rutile_server_status **status,
                                          rutile_error *error) {
    *status = server_status(server);
    return *status ? RUTILE_OK : FAIL_MEMORY(error);
}

void rutile_server_status_destroy(const rutile_server_status *status) { free((void *)status); }

rutile_status rutile_client_create(const rutile_client_desc *desc, rutile_client **client, rutile_error *error) {
    *client = NULL;
    TRY(processor_check(error));
    COMPLETE_DESC(client, desc, full);
    if (!full.server) return FAIL(error, RUTILE_BAD_ARGUMENT, "server: a worker needs one, as HOST:PORT");
    TRY(check_range("threads", (float)full.threads, 0, RUTILE_MAX_THREADS, error));
    return client_create(&full, device_open, client, error);
}

void rutile_client_destroy(rutile_client *client) {
    if (client) client_destroy(client);
}

const rutile_client_status *rutile_client_watch(rutile_client *client, double seconds) {
    return client_watch(client, seconds);
}
