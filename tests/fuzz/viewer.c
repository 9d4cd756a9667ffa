/* The bytes of a connection to the viewer, whose token is "token". Its render thread does not run. */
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
    struct sockaddr_un place = {AF_UNIX, "door"};
    unlink(place.sun_path);
    int door = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0), own = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (bind(door, (struct sockaddr *)&place, sizeof place) != 0 || listen(door, 1) != 0 ||
        evhttp_accept_socket(http, door) != 0 || connect(own, (struct sockaddr *)&place, sizeof place) != 0)
        abort();
    return own;
}

/* Until a few rounds bring no answer. */
static void converse(struct event_base *base, site *s, int connection, byte_span input) {
    static char answer[1 << 16];
    send(connection, input.bytes, input.size, MSG_NOSIGNAL);
    for (int quiet = 0; quiet < 3; quiet++) {
        event_base_loop(base, EVLOOP_NONBLOCK);
        for (size_t i = 0; i < s->waiter_count; i++) s->waiters[i].until = 0;
        site_tell_waiters(s);
        if (recv(connection, answer, sizeof answer, 0) > 0) quiet = -1;
    }
}

void fuzz_viewer(const char *name, byte_span input) {
    fuzz_folder();
    signal(SIGPIPE, SIG_IGN);
    request asked = {.input = "chair.obj", .settings = fuzz_settings()};
    viewer v = {.lock = PTHREAD_MUTEX_INITIALIZER,
                .changed = PTHREAD_COND_INITIALIZER,
                .bell = eventfd(0, EFD_NONBLOCK),
                .choices = choices_of_command(&asked),
                .events = json_array()};
    site s = {.viewer = &v, .gate = {"token", "127.0.0.1"}, .role.viewer = &v};
    role_look(&s.role);
    struct event_base *base = event_base_new();
    struct evhttp *http = evhttp_new(base);
    evhttp_set_gencb(http, site_answer, &s);
    int connection = connection_to(http);
    converse(base, &s, connection, input);

    close(connection);
    evhttp_free(http);
    event_base_free(base);
    json_decref(s.role.state);
    drops_free(&s.drops);
    viewer_free(&v);
    close(v.bell);
    rutile_settings_destroy(asked.settings);
}
