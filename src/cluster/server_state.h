/* What the parts of a server share. All of it is under the loop's lock, which is taken before the render's. */
#ifndef CLUSTER_SERVER_STATE_H
#define CLUSTER_SERVER_STATE_H

#include "cluster/address.h"
#include "cluster/bulk.h"
#include "cluster/connection.h"
#include "cluster/scene_transfer.h"
#include "cluster/server.h"
#include "render/workers.h"

typedef enum peer_state {
    PEER_JOINING, /* until it has joined */
    PEER_JOINED,
    PEER_CLOSING, /* it has had the last word, and some time to read that */
} peer_state;

/* A member's part in one job. */
typedef struct peer_job {
    uint32_t job; /* 0: none */
    rutile_activity activity;
    bool has_fetched;
    array_set arrays_to_send;
    uint32_t next_piece;
    lease held[MAX_HELD_UNITS]; /* in the order in which they went out */
    uint32_t held_count, traced_count;
    worker_speed speed;
    double timeout_seconds, late_at;
    size_t worker_number; /* its place among the server's, plus 1 */
} peer_job;

typedef struct peer {
    rutile_server *server;
    char address[ADDRESS_SIZE];
    struct event *first_byte; /* until that comes, there is no connection */
    connection connection;
    bool is_plain, wants_jobs;
    peer_state state;
    double deadline; /* unless it is a member */
    worker_info info;
    peer_job assignment;
    uint64_t units, paths;
} peer;

struct rutile_server {
    remote_executor base;
    rutile_server_desc desc; /* without its strings */
    event_loop loop;
    tls_keys keys;
    struct event *listener;
    char address[ADDRESS_SIZE];
    uint16_t port;
    ARRAY(peer *) peers;
    uint32_t joined_count;
    double next_refusal_log; /* about a stranger */
    bool is_closing;

    remote_executor_job job; /* its `tracing` is NULL between renders */
    uint32_t job_number, sample;
    scene_transfer scene_transfer;
    worker_list job_workers; /* of this job */
    pixel_list pixels;
    bulk_bytes scratch;
    ZSTD_DCtx *decompressor;
};

/* A share outlasts its job until the loop next runs. */
static inline bool peer_is_in_job(const peer *p) {
    return p->server->job.tracing && p->assignment.job == p->server->job_number;
}

__attribute__((format(printf, 4, 5))) void server_report(rutile_server *s, rutile_cluster_event_kind kind,
                                                         const char *address, const char *format, ...);

/* ---- handshake.c: who comes and goes ---- */

rutile_status handshake_open(rutile_server *s, const char *address, rutile_error *error);
void handshake_close(rutile_server *s);

/* Drops those whose time is up, and sees the members off when the server closes. */
void handshake_tick(rutile_server *s);

__attribute__((format(printf, 2, 3))) void peer_refuse(peer *p, const char *format, ...);

/* ---- dispatch.c: scenes and units for the members ---- */

void dispatch_tick(rutile_server *s);
void dispatch_receive(peer *p, const packet *received);
void dispatch_send_pieces(peer *p);

/* Its units go to others. */
void dispatch_release(peer *p);

#endif
