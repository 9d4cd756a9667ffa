/* `rutile view`: starts the HTTP server and the other threads, and runs until it is interrupted. */
#include "base/array.h"
#include "base/os/file_info.h"
#include "base/os/thread.h"
#include "base/os/wakeup.h"
#include "base/process/process.h"
#include "base/process/signals.h"
#include "commands.h"
#include "text.h"
#include "view/document/flags.h"
#include "view/listener.h"
#include "view/routes.h"

#include <errno.h>
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

enum { TICK_MICROSECONDS = 200000, MAX_HEADER_BYTES = 64 << 10 };

typedef struct viewer_app {
    viewer viewer;
    http_server http_server;
    struct event_base *base;
    struct evhttp *http;
    listener listener;
} viewer_app;

static void on_wakeup(evutil_socket_t wakeup, short what, void *context) {
    (void)what;
    wakeup_clear(wakeup);
    http_server_answer_polls(context);
}

static void follow_files(viewer *v) {
    if (document_merge_file(&v->document))
        viewer_add_event(v, false, "the scene file was changed elsewhere, and that change replaces an edit made here");
    json_replace(&v->fallback, NULL);
    v->files_serial++;
    viewer_invalidate(v, INVALIDATE_SCENE);
}

static void on_tick(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    viewer_app *s = context;
    viewer *v = &s->viewer;
    if (interrupt_came()) event_base_loopbreak(s->base);
    listener_resume(&s->listener);
    mutex_lock(&v->lock);
    if (watch_has_settled(&v->watch)) follow_files(v);
    mutex_unlock(&v->lock);
    cluster_role_poll(&s->http_server.cluster_role);
    http_server_answer_polls(&s->http_server);
}

static void on_swatch_made(void *context) {
    viewer *v = context;
    mutex_lock(&v->lock);
    v->swatch_count++;
    viewer_notify(v);
    mutex_unlock(&v->lock);
}

static void serve_until_interrupted(viewer_app *s) {
    struct event *wakeup =
        allocated(event_new(s->base, s->viewer.wakeup, EV_READ | EV_PERSIST, on_wakeup, &s->http_server));
    struct event *tick = allocated(event_new(s->base, -1, EV_PERSIST, on_tick, s));
    event_add(wakeup, NULL);
    event_add(tick, &(struct timeval){0, TICK_MICROSECONDS});
    cluster_role_poll(&s->http_server.cluster_role);
    event_base_dispatch(s->base);
    cluster_role_leave(&s->http_server.cluster_role);
    http_server_answer_polls(&s->http_server);
    event_free(wakeup);
    event_free(tick);
}

static exit_status run_threads(viewer_app *s) {
    viewer *v = &s->viewer;
    void *(*const tasks[])(void *) = {render_thread_run, denoiser_thread_run, encoder_thread_run, stone_thread_run};
    os_thread threads[COUNT_OF(tasks)];
    size_t started = 0;
    int failure = 0;
    while (started < COUNT_OF(tasks) && (failure = thread_start(&threads[started], tasks[started], v)) == 0) started++;
    if (failure == 0) serve_until_interrupted(s);
    mutex_lock(&v->lock);
    v->is_quitting = true;
    viewer_notify(v);
    mutex_unlock(&v->lock);
    while (started > 0) thread_join(threads[--started]);
    rutile_server_destroy(v->closing_server);
    return failure == 0 ? EXIT_DONE : FAIL(EXIT_FAILED, "cannot start a thread: %s", strerror(failure));
}

static exit_status take_flags(viewer *v, const rutile_settings *settings) {
    json_t *tree;
    rutile_error error;
    rutile_status status = document_apply_edit_flags(&v->document, settings, &tree, &error);
    v->view_options = view_options_from_command(settings, &tree);
    document_start_at(&v->document, tree);
    return checked(status, &error);
}

static exit_status run_app(viewer_app *s, const request *asked) {
    rutile_error error;
    TRY(checked(rutile_scene_cache_create(&s->viewer.cache, &error), &error));
    TRY(take_flags(&s->viewer, asked->settings));
    if (s->viewer.wakeup < 0) return FAIL(EXIT_FAILED, "cannot watch sockets: %s", strerror(errno));
    TRY(checked(rutile_secret_make(s->http_server.auth.token, &error), &error));
    evhttp_set_gencb(s->http, http_server_handle, &s->http_server);
    evhttp_set_allowed_methods(s->http, EVHTTP_REQ_GET | EVHTTP_REQ_POST | EVHTTP_REQ_PUT);
    evhttp_set_max_body_size(s->http, MAX_CHUNK_BYTES);
    evhttp_set_max_headers_size(s->http, MAX_HEADER_BYTES);
    evhttp_set_timeout(s->http, IDLE_SECONDS);
    TRY(listener_open(&s->listener, s->base, s->http, asked->cluster.listen ? asked->cluster.listen : ":0",
                      s->http_server.auth.host));
    interrupt_catch();
    char *url = text_format("http://%s:%u/%s/", s->http_server.auth.host, s->listener.port, s->http_server.auth.token);
    report("viewing at %s", url);
    if (!asked->no_open && !browser_open(url)) report("open that address in a browser");
    free(url);
    return run_threads(s);
}

static void report_unsaved_edits(const viewer *v) {
    if (!v->document.path || json_equal(document_tree(&v->document), v->document.clean)) return;
    char *command = viewer_command(v);
    report("the last edits were not saved; this command has them: %s", command);
    free(command);
}

static void discard_log(int severity, const char *message) { (void)severity, (void)message; }

exit_status run_view(const request *asked) {
    /* An input without a dot may be the name of a built-in cut, so it need not be a file. A path into a zip gives
     * ENOTDIR. */
    if (asked->input && strchr(asked->input, '.') && !path_exists(asked->input) && errno != ENOTDIR)
        return FAIL(EXIT_BAD_INPUT, "%s: %s", asked->input, strerror(errno));
    signals_ignore_broken_pipes();
    event_set_log_callback(discard_log);
    /* Large blocks use mmap, since films of changing sizes would otherwise fragment the heap. */
    process_release_large_blocks();
    viewer_app s = {.viewer = {.lock = MUTEX_INITIALIZER,
                               .changed = CONDITION_INITIALIZER,
                               .wakeup = wakeup_open(),
                               .document = document_open(asked->input),
                               .requested = {.scene = 1, .trace = 1, .finish = 1},
                               .progress = json_pack("{s:f, s:f, s:f, s:s}", "fraction", 0.0, "seconds_left", -1.0,
                                                     "paths_a_second", 0.0, "device", ""),
                               .events = json_array()},
                    .base = allocated(event_base_new())};
    s.http_server.viewer = s.http_server.cluster_role.viewer = &s.viewer;
    s.http = allocated(evhttp_new(s.base));
    s.http_server.swatches = swatches_create(on_swatch_made, &s.viewer);
    exit_status status = run_app(&s, asked);
    swatches_destroy(s.http_server.swatches);
    evhttp_free(s.http);
    event_base_free(s.base);
    json_decref(s.http_server.cluster_role.state);
    report_unsaved_edits(&s.viewer);
    viewer_free(&s.viewer);
    wakeup_close(s.viewer.wakeup);
    return status;
}
