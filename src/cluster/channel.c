/* The worker's network thread: connecting with exponential backoff, the handshake, and the two packet queues. */
#include "cluster/channel.h"

#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/thread.h"
#include "cluster/address.h"

#include <errno.h>
#include <event2/util.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_BACKOFF_SECONDS 0.1
#define MAX_BACKOFF_SECONDS 2.0
#define HEARTBEAT_SECONDS 0.15

enum { MAX_ORIGINAL_PAYLOAD = MAX_FIELD_BYTES + (256 << 20) }; /* the largest scene */

queued_packet *queued_packet_create(const packet *p) {
    queued_packet *queued = malloc(sizeof *queued + p->bulk_size);
    if (!queued) return NULL;
    queued->packet = *p;
    queued->packet.bulk = queued->bulk;
    return queued;
}

static queued_packet *take_first(packet_queue *queue) {
    queued_packet *first = TAILQ_FIRST(queue);
    if (first) TAILQ_REMOVE(queue, first, links);
    return first;
}

static void clear_queue(packet_queue *queue) {
    for (queued_packet *queued; (queued = take_first(queue));) free(queued);
}

static void report_event(const channel *c, rutile_cluster_event_kind kind, const char *what, const char *detail) {
    char message[REASON_SIZE];
    snprintf(message, sizeof message, "%s %s: %s", what, c->desc.server, detail);
    if (c->desc.on_event) c->desc.on_event(&(rutile_cluster_event){kind, c->desc.server, message}, c->desc.user);
}

static void warn(const channel *c, const char *warning) {
    char message[2 * REASON_SIZE];
    snprintf(message, sizeof message, "warning: %s", warning);
    rutile_cluster_event event = {RUTILE_CLUSTER_WARNING, c->desc.server, message};
    if (c->desc.on_event) c->desc.on_event(&event, c->desc.user);
}

static void finish(channel *c, const rutile_error *outcome) {
    if (!c->is_over) c->outcome = *outcome;
    c->is_over = true;
    condition_broadcast(&c->loop.changed);
    loop_wake(&c->loop);
}

static void give_up(channel *c, const char *what, const char *why) {
    rutile_error error;
    error_set(&error, RUTILE_NETWORK_FAILED, "%s %s: %s", c->desc.server, what, why);
    c->is_joined = false;
    finish(c, &error);
}

static void run_out_of_memory(channel *c) { finish(c, &MEMORY_ERROR); }

/* ---- From the server ---- */

static void drop_waiting_work(channel *c) {
    for (queued_packet *queued = TAILQ_LAST(&c->inbox, packet_queue), *before; queued; queued = before) {
        before = TAILQ_PREV(queued, packet_queue, links);
        if (queued->packet.id == PACKET_SCENE) continue;
        if (queued->packet.id != PACKET_UNIT && queued->packet.id != PACKET_TILE_REQUEST) break;
        TAILQ_REMOVE(&c->inbox, queued, links);
        free(queued);
    }
}

static void push_to_inbox(channel *c, const packet *p) {
    if (p->id == PACKET_CANCEL) drop_waiting_work(c);
    queued_packet *queued = queued_packet_create(p);
    if (!queued) {
        run_out_of_memory(c);
        return;
    }
    if (p->bulk_size > 0) memcpy(queued->bulk, p->bulk, p->bulk_size);
    queued->connection_id = c->connection_id;
    queued->is_original = c->is_original;
    TAILQ_INSERT_TAIL(&c->inbox, queued, links);
    condition_broadcast(&c->loop.changed);
}

static void handle_welcome(channel *c, uint32_t protocol) {
    c->is_original = protocol == 0 && c->desc.allow_original;
    if (protocol != PROTOCOL && !c->is_original) {
        give_up(c, "cannot be joined", "it is not a server of this release of Rutile");
        return;
    }
    c->is_joined = true;
    c->has_reported_unreachable = false;
    c->backoff = FIRST_BACKOFF_SECONDS;
    size_t largest_mask = RUTILE_MAX_PIXELS / 8;
    c->connection.max_payload = c->is_original ? MAX_ORIGINAL_PAYLOAD : MAX_FIELD_BYTES + largest_mask;
    if (c->is_original) connection_send(&c->connection, &(packet){.id = PACKET_FETCH_SCENE});
    report_event(c, RUTILE_CLUSTER_JOINED, "joined", c->is_original ? "cpu" : c->info.device);
    if (c->is_original)
        warn(c, "the server is the original ray tracer, and this worker's shading will differ from its own");
}

static bool is_originals(uint16_t id) {
    return id == PACKET_TILE_REQUEST || id == PACKET_STATE || id == PACKET_CANCEL || id == PACKET_SCENE;
}

/* With a server of the original ray tracer, malformed packets are skipped, as its own workers skip them. */
static bool tolerates_malformed(void *owner, uint16_t id) {
    const channel *c = owner;
    char warning[64];
    snprintf(warning, sizeof warning, "packet %u is malformed, and is dropped", id);
    if (c->is_original && is_originals(id)) warn(c, warning);
    return c->is_original;
}

static void on_packet(void *owner, const packet *p) {
    channel *c = owner;
    if (c->is_over || (c->is_original && !is_originals(p->id))) return;
    if (p->id == PACKET_REFUSAL) {
        give_up(c, "refused this worker", p->reason);
    } else if (!c->is_joined) {
        if (p->id == PACKET_WELCOME) handle_welcome(c, p->protocol);
    } else if (p->id == PACKET_STATE) {
        c->is_server_rendering = p->is_rendering;
    } else if (p->id == PACKET_GOODBYE) {
        c->must_disconnect = c->connection.discards_input = true;
        if (c->desc.once) finish(c, &(rutile_error){0});
        loop_wake(&c->loop);
    } else {
        push_to_inbox(c, p);
    }
}

/* ---- Connecting ---- */

static void disconnect(channel *c) {
    connection_close(&c->connection);
    if (!c->connecting) return;
    int socket = event_get_fd(c->connecting);
    event_free(c->connecting);
    evutil_closesocket(socket);
    c->connecting = NULL;
}

/* Closes the connection and schedules the next attempt: at once for the host's other addresses, and then with
 * exponential backoff. */
static void drop_connection(channel *c, const char *why) {
    if (c->is_joined) {
        if (!c->is_over) report_event(c, RUTILE_CLUSTER_LEFT, "left", why);
        clear_queue(&c->inbox);
        push_to_inbox(c, &(packet){.id = PACKET_CANCEL});
        c->next_address = NULL;
        if (c->is_original && c->desc.once) finish(c, &(rutile_error){0}); /* the original server sends no GOODBYE */
    } else if (!c->next_address && c->desc.must_reach) {
        give_up(c, "cannot be reached", why);
    } else if (!c->next_address && !c->has_reported_unreachable && !c->is_over) {
        report_event(c, RUTILE_CLUSTER_UNREACHABLE, "waiting for", why);
        c->has_reported_unreachable = true;
    }
    disconnect(c);
    c->connection_id++;
    c->is_joined = c->is_original = c->is_server_rendering = c->must_disconnect = false;
    c->deadline = c->next_address ? 0 : seconds_now() + c->backoff;
    if (!c->next_address) c->backoff = MIN(2 * c->backoff, MAX_BACKOFF_SECONDS);
    loop_wake(&c->loop);
}

static void on_end(void *owner, connection_end how, const char *why) {
    channel *c = owner;
    if (how == END_WRONG_SECRET) give_up(c, "refused this worker", "the secrets differ");
    if (how == END_NOT_TLS) give_up(c, "cannot be joined", "it does not speak TLS; an insecure server has no secret");
    if (how == END_BAD_PACKET) give_up(c, "cannot be understood", why);
    drop_connection(c, why);
}

static void on_connected(evutil_socket_t socket, short what, void *owner) {
    (void)what;
    static const connection_calls calls = {
        .on_packet = on_packet, .on_end = on_end, .tolerates_malformed = tolerates_malformed};
    channel *c = owner;
    int failure = 0;
    getsockopt(socket, SOL_SOCKET, SO_ERROR, &failure, &(socklen_t){sizeof failure});
    mutex_lock(&c->loop.lock);
    if (failure == 0) {
        event_free(c->connecting);
        c->connecting = NULL;
        c->connection = (connection){.loop = &c->loop, .calls = &calls, .owner = c, .max_payload = MAX_FIELD_BYTES};
        if (!connection_open(&c->connection, socket, c->keys.context, false)) failure = ENOMEM;
    }
    if (failure == 0)
        connection_send(&c->connection, &(packet){.id = PACKET_JOIN, .join = c->info});
    else
        drop_connection(c, strerror(failure));
    mutex_unlock(&c->loop.lock);
}

/* Looks the host up again, since its address may have changed. If that fails, the old addresses are kept. */
static void resolve_again(channel *c) {
    struct addrinfo *found;
    mutex_unlock(&c->loop.lock);
    if (address_resolve(c->desc.server, &found, NULL) == RUTILE_OK) {
        freeaddrinfo(c->addresses);
        c->addresses = found;
    }
    mutex_lock(&c->loop.lock);
    c->next_address = c->addresses;
}

static void start_connect(channel *c) {
    if (!c->next_address) resolve_again(c);
    const struct addrinfo *address = c->next_address;
    c->next_address = address->ai_next;
    c->deadline = seconds_now() + HANDSHAKE_SECONDS;
    int opened = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened >= 0 && (connect(opened, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS))
        c->connecting = event_new(c->loop.base, opened, EV_WRITE, on_connected, c);
    if (c->connecting && event_add(c->connecting, NULL) == 0) return;
    const char *why = strerror(errno);
    if (opened >= 0 && !c->connecting) evutil_closesocket(opened);
    drop_connection(c, why);
}

/* ---- To the server ---- */

static void send_packet(channel *c, packet p) {
    if (p.id == PACKET_SUMS) {
        mutex_unlock(&c->loop.lock);
        bool is_packed = sums_pack(c->compressor, p.bulk, p.bulk_size, &c->packed);
        mutex_lock(&c->loop.lock);
        if (!is_packed) {
            run_out_of_memory(c);
            return;
        }
        p.bulk = c->packed.items;
        p.bulk_size = c->packed.count;
    }
    connection_send(&c->connection, &p);
}

/* Disconnects and stops the loop. If this worker failed, it first sends the server the reason. */
static void shut_down(channel *c) {
    if (c->is_joined && !c->is_original && c->outcome.status != RUTILE_OK) {
        packet last = packet_refusal("%s", c->outcome.message);
        connection_send(&c->connection, &last);
        c->is_joined = false;
        c->deadline = seconds_now() + LINGER_SECONDS;
    }
    if (!c->connection.stream || connection_is_flushed(&c->connection) || c->outcome.status == RUTILE_OK ||
        seconds_now() >= c->deadline) {
        disconnect(c);
        event_base_loopbreak(c->loop.base);
    }
}

static void tick(void *owner) {
    channel *c = owner;
    if (c->is_over) {
        shut_down(c);
        return;
    }
    if (c->must_disconnect) drop_connection(c, "it has closed");
    for (queued_packet *queued; (queued = take_first(&c->outbox)); free(queued))
        if (c->is_joined && queued->connection_id == c->connection_id) send_packet(c, queued->packet);
    if (c->is_joined && c->heartbeat.id != 0 && c->heartbeat_connection_id == c->connection_id &&
        seconds_now() >= c->heartbeat_at) {
        connection_send(&c->connection, &c->heartbeat);
        c->heartbeat_at = seconds_now() + HEARTBEAT_SECONDS;
    }
    if (c->is_joined || seconds_now() < c->deadline) return;
    if (c->connecting || c->connection.stream)
        drop_connection(c, "it does not answer");
    else
        start_connect(c);
}

/* ---- For the worker's thread ---- */

rutile_status channel_open(channel *c, const rutile_client_desc *desc, const worker_info *info, rutile_error *error) {
    *c = (channel){.desc = *desc, .info = *info, .backoff = FIRST_BACKOFF_SECONDS, .compressor = ZSTD_createCCtx()};
    c->desc.server = strdup(desc->server);
    c->desc.secret = c->desc.device = NULL;
    TAILQ_INIT(&c->inbox);
    TAILQ_INIT(&c->outbox);
    TRY(loop_open(&c->loop, tick, c, error));
    if (!c->desc.server || !c->compressor) return FAIL_MEMORY(error);
    TRY(tls_open(&c->keys, desc->secret, desc->insecure, error));
    TRY(address_resolve(desc->server, &c->addresses, error));
    c->next_address = c->addresses;
    return loop_start(&c->loop, error);
}

void channel_close(channel *c) {
    if (c->loop.is_running) channel_end(c, &(rutile_error){0});
    loop_join(&c->loop);
    loop_close(&c->loop);
    tls_close(&c->keys);
    clear_queue(&c->inbox);
    clear_queue(&c->outbox);
    if (c->addresses) freeaddrinfo(c->addresses);
    ZSTD_freeCCtx(c->compressor);
    free(c->packed.items);
    free((char *)c->desc.server);
}

queued_packet *channel_receive(channel *c) {
    mutex_lock(&c->loop.lock);
    while (!c->is_over && TAILQ_EMPTY(&c->inbox)) condition_wait(&c->loop.changed, &c->loop.lock);
    queued_packet *first = c->is_over ? NULL : take_first(&c->inbox);
    mutex_unlock(&c->loop.lock);
    return first;
}

void channel_await_end(channel *c, double max_seconds) {
    double end = seconds_now() + max_seconds;
    mutex_lock(&c->loop.lock);
    while (!c->is_over && seconds_now() < end) loop_await(&c->loop, MIN(MAX(end - seconds_now(), 0), 1));
    mutex_unlock(&c->loop.lock);
}

void channel_describe(channel *c, rutile_client_status *status) {
    mutex_lock(&c->loop.lock);
    status->server = c->desc.server;
    status->device = c->info.device;
    status->is_server_rendering = c->is_server_rendering;
    status->outcome = c->outcome;
    if (!c->is_joined) status->activity = RUTILE_ACTIVITY_CONNECTING;
    if (c->is_over) status->activity = RUTILE_ACTIVITY_GONE;
    mutex_unlock(&c->loop.lock);
}

size_t channel_packets_waiting(channel *c) {
    size_t count = 0;
    mutex_lock(&c->loop.lock);
    for (const queued_packet *queued = TAILQ_FIRST(&c->inbox); queued && count < MAX_HELD_UNITS; count++)
        queued = TAILQ_NEXT(queued, links);
    mutex_unlock(&c->loop.lock);
    return count;
}

void channel_send(channel *c, queued_packet *queued) {
    mutex_lock(&c->loop.lock);
    TAILQ_INSERT_TAIL(&c->outbox, queued, links);
    mutex_unlock(&c->loop.lock);
    loop_wake(&c->loop);
}

void channel_set_heartbeat(channel *c, const packet *p, uint32_t connection_id) {
    mutex_lock(&c->loop.lock);
    c->heartbeat = p ? *p : (packet){0};
    c->heartbeat_connection_id = connection_id;
    mutex_unlock(&c->loop.lock);
}

bool channel_has_news(channel *c) {
    mutex_lock(&c->loop.lock);
    bool has_news = c->is_over || !TAILQ_EMPTY(&c->inbox);
    mutex_unlock(&c->loop.lock);
    return has_news;
}

void channel_warn(channel *c, const char *warning) {
    mutex_lock(&c->loop.lock);
    warn(c, warning);
    mutex_unlock(&c->loop.lock);
}

void channel_end(channel *c, const rutile_error *outcome) {
    mutex_lock(&c->loop.lock);
    finish(c, outcome);
    mutex_unlock(&c->loop.lock);
}
