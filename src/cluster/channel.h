/* A worker's way to its server. On a thread of its own it connects, joins, and starts again whenever that is lost, so
 * that packets move while the worker traces. */
#ifndef CLUSTER_CHANNEL_H
#define CLUSTER_CHANNEL_H

#include "cluster/bulk.h"
#include "cluster/connection.h"

#include <sys/queue.h>

/* A packet with its own bulk, in one block from malloc. */
typedef struct queued_packet {
    TAILQ_ENTRY(queued_packet) links;
    uint32_t connection_id; /* which connection it came by, or is for */
    bool is_original;       /* it came from a server of the original ray tracer */
    packet packet;
    _Alignas(uint64_t) uint8_t bulk[];
} queued_packet;

/* The bulk is left for the caller to fill. NULL without memory. */
queued_packet *queued_packet_create(const packet *p);

typedef TAILQ_HEAD(packet_queue, queued_packet) packet_queue;

typedef struct channel {
    rutile_client_desc desc; /* of its strings, only `server` */
    worker_info info;
    event_loop loop;

    /* Under the loop's lock. */
    packet_queue inbox, outbox;
    bool is_joined, is_server_rendering, is_over;
    bool is_original; /* the server that it has joined */
    rutile_error outcome;

    /* The loop's own. */
    tls_keys keys;
    struct addrinfo *addresses, *next_address;
    struct event *connecting;
    connection connection;
    uint32_t connection_id;
    double deadline, backoff; /* for the next try, or for this one; and between tries */
    bool has_reported_unreachable, must_disconnect;
    ZSTD_CCtx *compressor;
    bulk_bytes packed;
} channel;

/* For a zeroed one. Close it also after a failure. */
rutile_status channel_open(channel *c, const rutile_client_desc *desc, const worker_info *info, rutile_error *error);
void channel_close(channel *c);

/* Waits for the next letter; NULL once the channel is over. A CANCEL overtakes the units and tiles before it, which are
 * dropped. A lost connection reads as a CANCEL too. */
queued_packet *channel_receive(channel *c);
bool channel_has_packets(channel *c);

/* Takes over the letter, and compresses the bulk of sums. It is dropped if its visit has ended. */
void channel_send(channel *c, queued_packet *queued);

void channel_await_end(channel *c, double max_seconds);

/* Fills what it knows, and replaces the activity unless it has joined. */
void channel_describe(channel *c, rutile_client_status *status);

void channel_warn(channel *c, const char *warning);

/* Only the first outcome counts. The server is told of a failure. */
void channel_end(channel *c, const rutile_error *outcome);

#endif
