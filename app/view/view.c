/* rutile view */
#include "commands.h"
#include "interrupt.h"
#include "text.h"
#include "view/site.h"

#include <errno.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <fcntl.h>
#include <malloc.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define USUAL_HOST "127.0.0.1"

enum { TICK_MICROSECONDS = 200000, MOST_HEADER_BYTES = 64 << 10, MAPPED_FROM_BYTES = 1 << 20 };

typedef struct show {
    viewer viewer;
    site site;
    struct event_base *base;
    struct evhttp *http;
    struct evconnlistener *door;
    uint16_t port;
} show;

static void on_bell(evutil_socket_t bell, short what, void *context) {
    (void)what;
    eventfd_read(bell, &(eventfd_t){0});
    site_tell_waiters(context);
}

static void on_tick(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    show *s = context;
    viewer *v = &s->viewer;
    if (interrupt_came()) event_base_loopbreak(s->base);
    evconnlistener_enable(s->door);
    pthread_mutex_lock(&v->lock);
    if (watch_has_settled(&v->watch)) viewer_wish(v, UPHEAVAL_SCENE);
    pthread_mutex_unlock(&v->lock);
    role_look(&s->site.role);
    site_tell_waiters(&s->site);
}

/* ---- The door ---- */

/* `host` keeps its brackets. */
static exit_status read_address(const char *text, char host[NI_MAXHOST], uint16_t *port) {
    const char *colon = strrchr(text, ':');
    size_t length = colon ? (size_t)(colon - text) : 0;
    bool is_sound = colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")] &&
                    strtoul(colon + 1, NULL, 10) <= UINT16_MAX && length < NI_MAXHOST &&
                    (*text == '[' ? length > 2 && colon[-1] == ']' : strchr(text, ':') == colon);
    if (!is_sound) return FAIL(EXIT_BAD_INPUT, "--listen '%s': expected [HOST]:PORT", text);
    snprintf(host, NI_MAXHOST, "%.*s", length ? (int)length : NI_MAXHOST, length ? text : USUAL_HOST);
    *port = (uint16_t)strtoul(colon + 1, NULL, 10);
    return EXIT_DONE;
}

/* Until the next tick. Out of descriptors, libevent would try again without rest. */
static void pause_door(struct evconnlistener *door, void *http) {
    (void)http;
    evconnlistener_disable(door);
}

/* Gives the cause of a failure. libevent's own lookup leaves out a family that has only its loopback address. */
static const char *bind_door(show *s, const char *host) {
    const unsigned options = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE;
    char port[NI_MAXSERV];
    snprintf(port, sizeof port, "%u", s->port);
    struct addrinfo *found;
    int failure = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (failure) return gai_strerror(failure);
    for (const struct addrinfo *at = found; at && !s->door; at = at->ai_next)
        s->door = evconnlistener_new_bind(s->base, NULL, NULL, options, -1, at->ai_addr, (int)at->ai_addrlen);
    failure = errno;
    freeaddrinfo(found);
    if (!s->door) return strerror(failure);
    allocated(evhttp_bind_listener(s->http, s->door));
    evconnlistener_set_error_cb(s->door, pause_door);
    return NULL;
}

static exit_status open_door(show *s, const char *address) {
    char *host = s->site.gate.host, bare[NI_MAXHOST], port[NI_MAXSERV] = "0";
    TRY(read_address(address, host, &s->port));
    bool has_brackets = *host == '[';
    snprintf(bare, sizeof bare, "%.*s", (int)strlen(host) - 2 * has_brackets, host + has_brackets);
    const char *cause = bind_door(s, bare);
    if (cause) return FAIL(EXIT_FAILED, "cannot listen on %s: %s", address, cause);
    int socket = evconnlistener_get_fd(s->door);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)); /* connections inherit it */
    struct sockaddr_storage place;
    socklen_t size = sizeof place;
    getsockname(socket, (struct sockaddr *)&place, &size);
    getnameinfo((struct sockaddr *)&place, size, bare, sizeof bare, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    s->port = (uint16_t)strtoul(port, NULL, 10);
    if (strcmp(bare, "0.0.0.0") == 0 || strcmp(bare, "::") == 0) gethostname(host, NI_MAXHOST - 1);
    if (strncmp(bare, "127.", 4) != 0 && strcmp(bare, "::1") != 0)
        report("warning: other machines can reach the viewer, and nothing is encrypted; an SSH tunnel is safer");
    return EXIT_DONE;
}

static void open_browser(char *url) {
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_RDWR, 0);
    signal(SIGCHLD, SIG_IGN);
    if (posix_spawnp(&(pid_t){0}, "xdg-open", &quiet, NULL, (char *[]){"xdg-open", url, NULL}, environ) != 0)
        report("open that address in a browser");
    posix_spawn_file_actions_destroy(&quiet);
}

/* ---- Its life ---- */

static void serve_until_interrupted(show *s) {
    struct event *bell = allocated(event_new(s->base, s->viewer.bell, EV_READ | EV_PERSIST, on_bell, &s->site));
    struct event *tick = allocated(event_new(s->base, -1, EV_PERSIST, on_tick, s));
    event_add(bell, NULL);
    event_add(tick, &(struct timeval){0, TICK_MICROSECONDS});
    role_look(&s->site.role);
    event_base_dispatch(s->base);
    role_leave(&s->site.role);
    site_tell_waiters(&s->site);
    event_free(bell);
    event_free(tick);
}

static exit_status run_threads(show *s) {
    viewer *v = &s->viewer;
    void *(*const tasks[])(void *) = {painter_run, darkroom_run};
    pthread_t threads[2];
    int started = 0, failure = 0;
    while (started < 2 && (failure = pthread_create(&threads[started], NULL, tasks[started], v)) == 0) started++;
    if (failure == 0) serve_until_interrupted(s);
    pthread_mutex_lock(&v->lock);
    v->is_quitting = true;
    viewer_announce(v);
    pthread_mutex_unlock(&v->lock);
    while (started > 0) pthread_join(threads[--started], NULL);
    rutile_server_destroy(v->parting_server);
    return failure == 0 ? EXIT_DONE : FAIL(EXIT_FAILED, "cannot start a thread: %s", strerror(failure));
}

static exit_status run_show(show *s, const request *asked) {
    rutile_error error;
    if (s->viewer.bell < 0) return FAIL(EXIT_FAILED, "cannot watch sockets: %s", strerror(errno));
    TRY(checked(rutile_secret_make(s->site.gate.token, &error), &error));
    evhttp_set_gencb(s->http, site_answer, &s->site);
    evhttp_set_allowed_methods(s->http, EVHTTP_REQ_GET | EVHTTP_REQ_POST | EVHTTP_REQ_PUT);
    evhttp_set_max_body_size(s->http, MOST_PIECE_BYTES);
    evhttp_set_max_headers_size(s->http, MOST_HEADER_BYTES);
    evhttp_set_timeout(s->http, IDLE_SECONDS);
    TRY(open_door(s, asked->cluster.listen ? asked->cluster.listen : ":0"));
    interrupt_catch();
    char *url = text_format("http://%s:%u/%s/", s->site.gate.host, s->port, s->site.gate.token);
    report("viewing at %s", url);
    if (!asked->no_open) open_browser(url);
    free(url);
    return run_threads(s);
}

static void keep_quiet(int severity, const char *message) { (void)severity, (void)message; }

exit_status run_view(const request *asked) {
    if (asked->input && strchr(asked->input, '.') && access(asked->input, F_OK) != 0)
        return FAIL(EXIT_BAD_INPUT, "%s: %s", asked->input, strerror(errno));
    signal(SIGPIPE, SIG_IGN);
    event_set_log_callback(keep_quiet);
    /* Films of ever new sizes would otherwise leave holes in the heap. */
    mallopt(M_MMAP_THRESHOLD, MAPPED_FROM_BYTES);
    show s = {.viewer = {.lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER,
                         .bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                         .choices = choices_of_command(asked),
                         .wished = {1, 1, 1},
                         .progress = json_pack("{s:f, s:f, s:f, s:s}", "fraction", 0.0, "seconds_left", -1.0,
                                               "paths_a_second", 0.0, "device", ""),
                         .events = json_array()},
              .base = allocated(event_base_new())};
    s.site.viewer = s.site.role.viewer = &s.viewer;
    s.http = allocated(evhttp_new(s.base));
    exit_status status = run_show(&s, asked);
    evhttp_free(s.http);
    event_base_free(s.base);
    json_decref(s.site.role.state);
    drops_free(&s.site.drops);
    viewer_free(&s.viewer);
    close(s.viewer.bell);
    return status;
}
