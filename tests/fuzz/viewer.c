/* A fuzz target for the bytes of an HTTP connection to the viewer, whose token is "token". The render thread does not
 * run. */
#include "fuzz/targets.h"

#include "view/routes.h"

#include <event2/event.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/un.h>
#include <unistd.h>

/* Requests can name any host and port, so the linker puts these in the place of the real ones. */
static rutile_status no_network(rutile_error *error) {
    *error = (rutile_error){RUTILE_NETWORK_FAILED, "there is no network here"};
    return error->status;
}

rutile_status __wrap_rutile_server_create(const rutile_server_desc *desc, rutile_server **server, rutile_error *error) {
    return no_network(error);
}

rutile_status __wrap_rutile_client_create(const rutile_client_desc *desc, rutile_client **client, rutile_error *error) {
    return no_network(error);
}

static int connection_to(struct evhttp *http) {
    struct sockaddr_un place = {AF_UNIX, "socket"};
    unlink(place.sun_path);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0),
        own = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (bind(listener, (struct sockaddr *)&place, sizeof place) != 0 || listen(listener, 1) != 0 ||
        evhttp_accept_socket(http, listener) != 0 || connect(own, (struct sockaddr *)&place, sizeof place) != 0)
        abort();
    return own;
}

/* Sends the input, and runs the event loop until a few iterations bring no reply. */
static void send_and_drain(struct event_base *base, http_server *s, int connection, byte_span input) {
    static char answer[1 << 16];
    send(connection, input.bytes, input.size, MSG_NOSIGNAL);
    for (int quiet = 0; quiet < 3; quiet++) {
        event_base_loop(base, EVLOOP_NONBLOCK);
        for (size_t i = 0; i < s->poll_count; i++) s->polls[i].until = 0;
        http_server_answer_polls(s);
        if (recv(connection, answer, sizeof answer, 0) > 0) quiet = -1;
    }
}

static void ignore_swatch(void *user) {}

void fuzz_viewer(const char *name, byte_span input) {
    fuzz_folder();
    signal(SIGPIPE, SIG_IGN);
    rutile_settings *settings = fuzz_settings();
    viewer v = {.lock = PTHREAD_MUTEX_INITIALIZER,
                .changed = PTHREAD_COND_INITIALIZER,
                .wakeup = eventfd(0, EFD_NONBLOCK),
                .document = document_open("things.toml"),
                .events = json_array()};
    json_t *tree = json_incref(document_tree(&v.document));
    v.view_options = view_options_from_command(settings, &tree);
    document_start_at(&v.document, tree);
    http_server s = {.viewer = &v,
                     .swatches = swatches_create(ignore_swatch, NULL),
                     .auth = {"token", "127.0.0.1"},
                     .cluster_role.viewer = &v};
    cluster_role_poll(&s.cluster_role);
    struct event_base *base = event_base_new();
    struct evhttp *http = evhttp_new(base);
    evhttp_set_gencb(http, http_server_handle, &s);
    int connection = connection_to(http);
    send_and_drain(base, &s, connection, input);

    close(connection);
    evhttp_free(http);
    event_base_free(base);
    json_decref(s.cluster_role.state);
    swatches_destroy(s.swatches);
    viewer_free(&v);
    close(v.wakeup);
    rutile_settings_destroy(settings);
}
