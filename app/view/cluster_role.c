/* Starts and stops the viewer's cluster server or worker, and reports its status as JSON. */
#include "view/cluster_role.h"

#include "base/os/thread.h"
#include "base/process/process.h"
#include "serving.h"
#include "text.h"
#include "view/refusal.h"

#include <stdlib.h>
#include <string.h>

static const char *const activities[] = {"connecting", "idle", "fetching", "building", "rendering", "late", "gone"};

static void add_event(viewer *v, bool is_error, const char *text) {
    mutex_lock(&v->lock);
    viewer_add_event(v, is_error, text);
    mutex_unlock(&v->lock);
}

static void on_event(const rutile_cluster_event *event, void *user) {
    add_event(user, event->kind == RUTILE_CLUSTER_REFUSED || event->kind == RUTILE_CLUSTER_UNREACHABLE, event->message);
}

static rutile_status check_start(const cluster_role *r, const json_t *port, int least, rutile_error *error) {
    if (r->server || r->client) return REFUSE(error, "one role at a time: leave the cluster first");
    if (json_is_integer(port) && json_integer_value(port) >= least && json_integer_value(port) <= UINT16_MAX)
        return RUTILE_OK;
    return REFUSE(error, "the port must be a number from %d to %d", least, UINT16_MAX);
}

rutile_status cluster_role_serve(cluster_role *r, const json_t *asked, rutile_error *error) {
    viewer *v = r->viewer;
    const json_t *port = json_object_get(asked, "port");
    if (check_start(r, port, 0, error) || rutile_secret_make(r->secret, error)) return error->status;
    mutex_lock(&v->lock);
    bool is_closing = v->closing_server;
    mutex_unlock(&v->lock);
    if (is_closing) return REFUSE(error, "the last server is still closing");

    char *address = text_format("%s:%d", json_is_true(json_object_get(asked, "local")) ? "127.0.0.1" : "",
                                (int)json_integer_value(port));
    rutile_server_desc desc = rutile_server_defaults();
    desc.listen = address;
    desc.secret = r->secret;
    desc.on_event = on_event;
    desc.user = v;
    process_raise_file_limit();
    rutile_status status = rutile_server_create(&desc, &r->server, error);
    free(address);
    if (status != RUTILE_OK) return status;
    mutex_lock(&v->lock);
    v->server = r->server;
    viewer_invalidate(v, INVALIDATE_TRACE);
    mutex_unlock(&v->lock);
    cluster_role_poll(r);
    return RUTILE_OK;
}

rutile_status cluster_role_join(cluster_role *r, const json_t *asked, rutile_error *error) {
    viewer *v = r->viewer;
    const json_t *port = json_object_get(asked, "port");
    const char *host = json_string_value(json_object_get(asked, "address"));
    const char *secret = json_string_value(json_object_get(asked, "secret"));
    if (check_start(r, port, 1, error)) return error->status;
    if (!host || !*host) return REFUSE(error, "the server's address is missing");

    mutex_lock(&v->lock);
    rutile_settings *own = view_live_settings(&v->view_options, &v->document);
    mutex_unlock(&v->lock);
    rutile_render_desc render = rutile_render_defaults();
    rutile_settings_fill_render(own, &render);
    rutile_client_desc desc = rutile_client_defaults();
    char address[RUTILE_ADDRESS_SIZE];
    rutile_format_address(host, (uint16_t)json_integer_value(port), address);
    desc.server = address;
    desc.insecure = !secret || !*secret;
    desc.secret = desc.insecure ? NULL : secret;
    desc.device = render.device;
    desc.threads = render.threads;
    desc.on_event = on_event;
    desc.user = v;
    rutile_status status = rutile_client_create(&desc, &r->client, error);
    if (status == RUTILE_OK && desc.insecure) add_event(v, false, "without a secret, nothing is encrypted");
    rutile_settings_destroy(own);
    cluster_role_poll(r);
    return status;
}

void cluster_role_leave(cluster_role *r) {
    viewer *v = r->viewer;
    rutile_client_destroy(r->client);
    mutex_lock(&v->lock);
    if (r->server) v->closing_server = r->server;
    v->server = NULL;
    if (r->server || r->client) viewer_add_event(v, false, r->server ? "the server has stopped" : "left the cluster");
    mutex_unlock(&v->lock);
    r->server = NULL;
    r->client = NULL;
    cluster_role_poll(r);
}

static json_t *worker_row(const rutile_server_worker *w) {
    return json_pack("{s:o, s:o, s:o, s:s, s:f, s:I, s:I}", "address", json_text(w->address), "name",
                     json_text(w->name), "device", json_text(w->device), "activity", activities[w->activity],
                     "paths_a_second", w->paths_a_second, "units", (json_int_t)w->units, "paths", (json_int_t)w->paths);
}

static json_t *server_state(const cluster_role *r) {
    const rutile_server_status *s;
    rutile_server_status_create(r->server, &s, NULL);
    allocated((void *)s);
    json_t *workers = json_array();
    for (uint32_t i = 0; i < s->worker_count; i++) json_array_append_new(workers, worker_row(s->workers[i]));
    char *command = serving_join_command(s, r->secret);
    json_t *state = json_pack("{s:s, s:s, s:i, s:s, s:o, s:b, s:i, s:o}", "role", "server", "address", s->address,
                              "port", s->port, "secret", r->secret, "join_command", json_text(command), "is_rendering",
                              s->is_rendering, "sample", (int)s->sample, "workers", workers);
    free(command);
    rutile_server_status_destroy(s);
    return state;
}

static json_t *worker_state(const rutile_client_status *s) {
    return json_pack("{s:s, s:o, s:s, s:s, s:b, s:I, s:I, s:I, s:f, s:I, s:I}", "role", "worker", "server",
                     json_text(s->server), "device", s->device, "activity", activities[s->activity],
                     "is_server_rendering", s->is_server_rendering, "triangles", (json_int_t)s->triangles, "instances",
                     (json_int_t)s->instances, "lights", (json_int_t)s->lights, "paths_a_second", s->paths_a_second,
                     "units", (json_int_t)s->units, "paths", (json_int_t)s->paths);
}

void cluster_role_poll(cluster_role *r) {
    const rutile_client_status *working = r->client ? rutile_client_watch(r->client, 0) : NULL;
    if (working && working->activity == RUTILE_ACTIVITY_GONE) {
        add_event(r->viewer, true, working->outcome.message);
        rutile_client_destroy(r->client);
        r->client = NULL;
        working = NULL;
    }
    json_t *now = r->server ? server_state(r) : (working ? worker_state(working) : json_pack("{s:s}", "role", "none"));
    bool has_changed = !json_equal(now, r->state);
    json_replace(&r->state, now);
    mutex_lock(&r->viewer->lock);
    if (has_changed) viewer_notify(r->viewer);
    mutex_unlock(&r->viewer->lock);
}
