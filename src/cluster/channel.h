/* A worker's connection to its server. A network thread connects, does the handshake, and reconnects when the
 * connection is lost. The tracing thread exchanges packets with it through two queues, so packets move while the worker
 * traces. */
#ifndef CLUSTER_CHANNEL_H
#define CLUSTER_CHANNEL_H

#include "cluster/bulk.h"
#include "cluster/connection.h"

#include <sys/queue.h>

/* A packet and its bulk bytes, in one block from malloc. */
typedef struct queued_packet {
    TAILQ_ENTRY(queued_packet) links;
    uint32_t connection_id; /* the connection that it came by, or must be sent on */
    bool is_original;       /* it came from a server of the original ray tracer */
    packet packet;
    _Alignas(uint64_t) uint8_t bulk[];
} queued_packet;

/* Copies the packet's fields, and leaves the bulk for the caller to fill. NULL if memory runs out. */
queued_packet *queued_packet_create(const packet *p);

typedef TAILQ_HEAD(packet_queue, queued_packet) packet_queue;

typedef struct channel {
    rutile_client_desc desc; /* `server` is its only valid string */
    worker_info info;
    event_loop loop;

    /* Under the loop's lock. */
    packet_queue inbox, outbox;
    bool is_joined, is_server_rendering, is_over;
    bool is_original; /* the joined server is the original ray tracer */
    rutile_error outcome;
    packet heartbeat; /* repeated while its connection lasts, unless its id is 0 */
    uint32_t heartbeat_connection_id;
    double heartbeat_at; /* when it is due */

    /* Used only by the network thread. */
    tls_keys keys;
    struct addrinfo *addresses, *next_address;
    struct event *connecting;
    connection connection;
    uint32_t connection_id;
    double deadline, backoff; /* when to retry or to give up this attempt; seconds between attempts */
    bool has_reported_unreachable, must_disconnect;
    ZSTD_CCtx *compressor;
    bulk_bytes packed;
} channel;

/* The channel must be zeroed. Close it also after a failure. */
rutile_status channel_open(channel *c, const rutile_client_desc *desc, const worker_info *info, rutile_error *error);
void channel_close(channel *c);

/* Waits for the next packet, and returns NULL once the channel has ended. A CANCEL removes the units and tile requests
 * queued before it. A lost connection also arrives as a CANCEL. */
queued_packet *channel_receive(channel *c);

/* How many packets channel_receive would give at once, up to MAX_HELD_UNITS. */
size_t channel_packets_waiting(channel *c);

/* Takes ownership of the packet, and compresses the bulk of a SUMS. The packet is dropped if its connection has
 * ended. */
void channel_send(channel *c, queued_packet *queued);

/* The network thread repeats this packet several times a second, however busy the caller is. NULL ends that. */
void channel_set_heartbeat(channel *c, const packet *p, uint32_t connection_id);

/* True if channel_receive would not wait. */
bool channel_has_news(channel *c);

void channel_await_end(channel *c, double max_seconds);

/* Fills in the connection's part of the status. It overrides `activity` unless the worker has joined a server. */
void channel_describe(channel *c, rutile_client_status *status);

void channel_warn(channel *c, const char *warning);

/* Ends the channel. Only the first outcome is kept, and a failure is reported to the server. */
void channel_end(channel *c, const rutile_error *outcome);

#endif
