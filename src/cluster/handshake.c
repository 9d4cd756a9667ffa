/* The server's accept loop and handshake: TLS, the checks of a JOIN packet, and closing connections.
 *
 * Peers that have not joined are untrusted, so their number, their time and the size of their packets are all
 * limited. */
#include "cluster/server_state.h"

#include "base/c_locale.h"
#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/thread.h"

#include <errno.h>
#include <event2/util.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_UNJOINED_PEERS = 256, ACCEPTS_AT_ONCE = 16, REFUSAL_LOG_BURST = 20 };

/* ---- Leaving ---- */

static void begin_closing(peer *p) {
    dispatch_release(p);
    dispatch_leave_queue(p);
    p->assignment.job = 0;
    p->server->joined_count -= p->state == PEER_JOINED;
    p->state = PEER_CLOSING;
    p->deadline = seconds_now() + LINGER_SECONDS;
    p->connection.discards_input = true;
}

static void drop(peer *p) {
    rutile_server *s = p->server;
    begin_closing(p);
    connection_close(&p->connection);
    if (p->first_byte) {
        int socket = event_get_fd(p->first_byte);
        event_free(p->first_byte);
        evutil_closesocket(socket);
    }
    size_t index = 0;
    while (s->peers.items[index] != p) index++;
    memmove(s->peers.items + index, s->peers.items + index + 1, (--s->peers.count - index) * sizeof(peer *));
    free(p);
    if (s->is_closing) loop_wake(&s->loop);
}

/* Refusals of unjoined peers are rate-limited, so that they cannot flood the log: a burst, then one per second. */
static void report_refusal(const peer *p, const char *reason) {
    rutile_server *s = p->server;
    if (p->state != PEER_JOINED) {
        double now = seconds_now();
        if (s->next_refusal_log > now + REFUSAL_LOG_BURST) return;
        s->next_refusal_log = MAX(s->next_refusal_log, now) + 1;
    }
    server_report(s, RUTILE_CLUSTER_REFUSED, p->address, "refused %s: %s", p->address, reason);
}

void peer_refuse(peer *p, const char *format, ...) {
    packet refusal = {.id = PACKET_REFUSAL};
    va_list arguments;
    va_start(arguments, format);
    c_locale_vsnprintf(refusal.reason, sizeof refusal.reason, format, arguments);
    va_end(arguments);
    report_refusal(p, refusal.reason);
    connection_send(&p->connection, &refusal);
    begin_closing(p);
}

static void report_leaving(const peer *p, const char *why) {
    server_report(p->server, RUTILE_CLUSTER_LEFT, p->address, "%s at %s left: %s", p->info.name, p->address, why);
}

static void on_end(void *owner, connection_end how, const char *why) {
    peer *p = owner;
    if (how == END_BAD_PACKET) {
        peer_refuse(p, "%s", why);
        return;
    }
    if (p->state == PEER_JOINED) report_leaving(p, why);
    if (how == END_WRONG_SECRET) report_refusal(p, "it does not have the secret");
    drop(p);
}

/* ---- Joining ---- */

static void keep_printable(char *text) {
    for (; *text; text++)
        if (*text < ' ' || *text > '~') *text = '?';
}

static void handle_join(peer *p, const packet *first) {
    rutile_server *s = p->server;
    const worker_info *info = &first->join;
    if (first->id != PACKET_JOIN)
        peer_refuse(p, "its first packet is not a request to join");
    else if (info->protocol == 0)
        peer_refuse(p, "it is a worker of the original ray tracer, whose shading differs");
    else if (p->is_plain && !s->desc.insecure)
        peer_refuse(p, "the worker is insecure, and the server asks for its secret");
    else if (info->protocol != PROTOCOL)
        peer_refuse(p, "the worker speaks protocol %u, and the server %d", info->protocol, PROTOCOL);
    else if (strcmp(info->kernel_id, rutile_kernel_id()) != 0)
        peer_refuse(p, "the worker's kernel_id is %s, and the server's %s", info->kernel_id, rutile_kernel_id());
    else if (!info->is_exact && !s->desc.allow_inexact)
        peer_refuse(p, "the bytes of %s differ from the CPU's, and the server has no --allow-inexact", info->device);
    else if (s->joined_count == RUTILE_MAX_WORKERS)
        peer_refuse(p, "the server is at its limit of %u workers", RUTILE_MAX_WORKERS);
    if (p->state != PEER_JOINING) return;

    p->info = *info;
    keep_printable(p->info.name);
    keep_printable(p->info.device);
    p->state = PEER_JOINED;
    s->joined_count++;
    connection_send(&p->connection, &(packet){.id = PACKET_WELCOME, .protocol = PROTOCOL});
    loop_wake(&s->loop); /* to send it the job */
    server_report(s, RUTILE_CLUSTER_JOINED, p->address, "%s at %s joined with %s", p->info.name, p->address,
                  p->info.device);
}

static void on_packet(void *owner, const packet *received) {
    peer *p = owner;
    if (p->state == PEER_JOINING) {
        handle_join(p, received);
    } else if (received->id == PACKET_REFUSAL) {
        report_leaving(p, received->reason);
        begin_closing(p);
    } else {
        dispatch_receive(p, received);
    }
}

static void on_low_water(void *owner) { dispatch_send_pieces(owner); }

/* Peeks at the first byte to see whether the peer speaks TLS, so that a mismatch gets a clear error. */
static void on_first_byte(evutil_socket_t socket, short what, void *owner) {
    (void)what;
    static const connection_calls calls = {.on_packet = on_packet, .on_low_water = on_low_water, .on_end = on_end};
    peer *p = owner;
    rutile_server *s = p->server;
    uint8_t first;
    ssize_t count = recv(socket, &first, 1, MSG_PEEK);
    if (count < 0 && errno == EAGAIN) return;
    mutex_lock(&s->loop.lock);
    if (count == 1) {
        event_free(p->first_byte);
        p->first_byte = NULL;
        p->is_plain = first != TLS_FIRST_BYTE || s->desc.insecure;
        p->connection = (connection){.loop = &s->loop, .calls = &calls, .owner = p, .max_payload = MAX_FIELD_BYTES};
    }
    if (count != 1 || !connection_open(&p->connection, socket, p->is_plain ? NULL : s->keys.context, true))
        drop(p);
    else if (first == TLS_FIRST_BYTE && p->is_plain)
        peer_refuse(p, "the worker has a secret, and the server is insecure");
    mutex_unlock(&s->loop.lock);
}

static void drop_oldest_unjoined(rutile_server *s) {
    size_t index = 0;
    while (index < s->peers.count && s->peers.items[index]->state == PEER_JOINED) index++;
    if (index < s->peers.count) drop(s->peers.items[index]);
}

static bool accept_one(rutile_server *s, int listening) {
    struct sockaddr_storage endpoint;
    socklen_t size = sizeof endpoint;
    int socket = accept4(listening, (struct sockaddr *)&endpoint, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0 && errno != EAGAIN && errno != ECONNABORTED) {
        /* Out of file descriptors or memory. The next tick resumes listening. */
        event_del(s->listener);
        drop_oldest_unjoined(s);
    }
    if (socket < 0) return false;
    if (s->peers.count - s->joined_count >= MAX_UNJOINED_PEERS) drop_oldest_unjoined(s);
    peer *p = calloc(1, sizeof *p);
    if (p && ARRAY_RESERVE(s->peers, 1))
        p->first_byte = event_new(s->loop.base, socket, EV_READ | EV_PERSIST, on_first_byte, p);
    if (!p || !p->first_byte) {
        free(p);
        evutil_closesocket(socket);
        return false;
    }
    p->server = s;
    p->deadline = seconds_now() + HANDSHAKE_SECONDS;
    address_format((struct sockaddr *)&endpoint, size, p->address);
    s->peers.items[s->peers.count++] = p;
    event_add(p->first_byte, NULL);
    return true;
}

static void on_accept(evutil_socket_t listening, short what, void *context) {
    (void)what;
    rutile_server *s = context;
    mutex_lock(&s->loop.lock);
    for (int i = 0; i < ACCEPTS_AT_ONCE && accept_one(s, listening); i++) continue;
    mutex_unlock(&s->loop.lock);
}

/* ---- The listening socket ---- */

rutile_status handshake_open(rutile_server *s, const char *address, rutile_error *error) {
    int listening;
    TRY(address_listen(address, s->desc.insecure ? "127.0.0.1" : NULL, &listening, error));
    struct sockaddr_storage endpoint;
    socklen_t size = sizeof endpoint;
    getsockname(listening, (struct sockaddr *)&endpoint, &size);
    s->port = address_format((struct sockaddr *)&endpoint, size, s->address);
    s->listener = event_new(s->loop.base, listening, EV_READ | EV_PERSIST, on_accept, s);
    if (s->listener) return RUTILE_OK;
    evutil_closesocket(listening);
    return FAIL_MEMORY(error);
}

void handshake_close(rutile_server *s) {
    if (!s->listener) return;
    int listening = event_get_fd(s->listener);
    event_free(s->listener);
    evutil_closesocket(listening);
    s->listener = NULL;
}

void handshake_tick(rutile_server *s) {
    double now = seconds_now();
    if (s->is_closing) handshake_close(s);
    if (s->listener) event_add(s->listener, NULL);
    for (size_t i = s->peers.count; i-- > 0;) {
        peer *p = s->peers.items[i];
        if (s->is_closing && p->state == PEER_JOINED) {
            connection_send(&p->connection, &(packet){.id = PACKET_GOODBYE});
            begin_closing(p);
        }
        if (s->is_closing) p->deadline = MIN(p->deadline, now + LINGER_SECONDS);
        if (p->state != PEER_JOINED && now >= p->deadline) drop(p);
    }
}
