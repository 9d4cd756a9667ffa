/* The state shared by server.c, handshake.c and the dispatch files. The loop's lock guards all of it, and is always
 * taken before the render's lock. */
#ifndef CLUSTER_SERVER_STATE_H
#define CLUSTER_SERVER_STATE_H

#include "cluster/address.h"
#include "cluster/bulk.h"
#include "cluster/connection.h"
#include "cluster/picture_queue.h"
#include "cluster/server.h"
#include "render/workers.h"

typedef enum peer_state {
    PEER_JOINING, /* connected, but not yet accepted */
    PEER_JOINED,
    PEER_CLOSING, /* it was sent a last packet, and has until `deadline` to read it */
} peer_state;

/* A joined worker's state in one job. */
typedef struct peer_job {
    uint32_t job; /* the job's number; 0: none */
    rutile_activity activity;
    lease held[MAX_HELD_UNITS]; /* in the order in which they were sent */
    uint32_t held_count, traced_count;
    worker_speed speed;
    double timeout_seconds, late_at;
    size_t worker_number; /* its index in the server's `job_workers`, plus 1 */
} peer_job;

/* A joined worker's state with whole pictures. */
typedef struct peer_picture {
    picture_worker worker;
    uint32_t job;        /* the number of the picture whose FILM it owes, even if the lease has ended; 0: none */
    bool is_cancelled;   /* it was sent a CANCEL for that picture */
    bool knows_of_queue; /* it was told that the server is rendering */
    double sent_at, timeout_seconds;
} peer_picture;

/* What is left to send of the scene of a worker's job or picture. */
typedef struct scene_upload {
    bool has_fetched;
    array_set arrays;
    uint32_t next_piece;
} scene_upload;

typedef struct peer {
    rutile_server *server;
    char address[ADDRESS_SIZE];
    struct event *first_byte; /* waits for the first byte; `connection` opens after it */
    connection connection;
    bool is_plain;
    peer_state state;
    double deadline; /* when it is dropped, unless it has joined */
    worker_info info;
    peer_job assignment;
    peer_picture whole;
    scene_upload upload;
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
    double next_refusal_log; /* rate-limits the log of refused peers */
    bool is_closing;

    uint32_t last_job_number; /* of jobs and whole pictures alike */
    picture_queue *queue;     /* NULL unless whole pictures are handed out */
    remote_executor_job job;  /* its `tracing` is NULL between renders */
    uint32_t job_number, sample;
    scene_transfer scene_transfer;
    worker_list job_workers; /* who traced how many paths of this job */
    pixel_list pixels;
    bulk_bytes scratch;
    ZSTD_DCtx *decompressor;
};

/* Whether the peer is working on the current job. Its assignment may be stale until the loop's next tick. */
static inline bool peer_is_in_job(const peer *p) {
    return p->server->job.tracing && p->assignment.job == p->server->job_number;
}

__attribute__((format(printf, 4, 5))) void server_report(rutile_server *s, rutile_cluster_event_kind kind,
                                                         const char *address, const char *format, ...);

/* ---- handshake.c: accepting and closing connections ---- */

rutile_status handshake_open(rutile_server *s, const char *address, rutile_error *error);
void handshake_close(rutile_server *s);

/* Drops peers whose deadline has passed, and sends GOODBYE to the workers when the server is closing. */
void handshake_tick(rutile_server *s);

__attribute__((format(printf, 2, 3))) void peer_refuse(peer *p, const char *format, ...);

/* ---- dispatch.c: scenes and units for joined workers ---- */

void dispatch_tick(rutile_server *s);
void dispatch_receive(peer *p, const packet *received);
void dispatch_fetch(peer *p, array_set wanted);
void dispatch_send_pieces(peer *p);

/* Requeues the peer's units for other workers. */
void dispatch_release(peer *p);

/* Reports that the peer is silent, and doubles its timeout, so that a render ends even if the smallest piece of work
 * takes longer than that. */
void dispatch_report_late(const peer *p, double *timeout_seconds);

/* ---- dispatch_pictures.c: whole pictures for joined workers ---- */

/* Requeues a silent peer's picture, and tells the peer if its lease has ended. */
void dispatch_cancel_picture(peer *p);

/* Call while the server has a queue. */
void dispatch_lease_picture(peer *p);

void dispatch_receive_for_picture(peer *p, const packet *received);

/* Also requeues the peer's picture. */
void dispatch_leave_queue(peer *p);

#endif
