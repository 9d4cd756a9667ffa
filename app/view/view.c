/* rutile view */
#include "commands.h"
#include "interrupt.h"
#include "text.h"
#include "view/listener.h"
#include "view/routes.h"

#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { TICK_MICROSECONDS = 200000, MOST_HEADER_BYTES = 64 << 10, MAPPED_FROM_BYTES = 1 << 20 };

typedef struct show {
    viewer viewer;
    site site;
    struct event_base *base;
    struct evhttp *http;
    door door;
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
    door_resume(&s->door);
    pthread_mutex_lock(&v->lock);
    if (watch_has_settled(&v->watch)) viewer_wish(v, UPHEAVAL_SCENE);
    pthread_mutex_unlock(&v->lock);
    role_look(&s->site.role);
    site_tell_waiters(&s->site);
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
    void *(*const tasks[])(void *) = {render_thread_run, encoder_thread_run};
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
    TRY(door_open(&s->door, s->base, s->http, asked->cluster.listen ? asked->cluster.listen : ":0", s->site.gate.host));
    interrupt_catch();
    char *url = text_format("http://%s:%u/%s/", s->site.gate.host, s->door.port, s->site.gate.token);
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
