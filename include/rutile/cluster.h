/* Distributed rendering over TCP. The result is the same as on one machine, whichever workers join, leave or stall. */
#ifndef RUTILE_CLUSTER_H
#define RUTILE_CLUSTER_H

#include "render.h"

RUTILE_BEGIN_C

#define RUTILE_MAX_WORKERS 16384u /* connected to one server */
#define RUTILE_SECRET_SIZE 33

/* Generates a shared secret: 128 random bits, as text. */
RUTILE_API rutile_status rutile_secret_make(char secret[RUTILE_SECRET_SIZE], rutile_error *error);

/* Refuses a secret of fewer than 16 bytes, as servers and workers do. */
RUTILE_API rutile_status rutile_secret_check(const char *secret, rutile_error *error);

typedef enum rutile_activity {
    RUTILE_ACTIVITY_CONNECTING = 0,
    RUTILE_ACTIVITY_IDLE = 1,
    RUTILE_ACTIVITY_FETCHING = 2, /* receiving the scene */
    RUTILE_ACTIVITY_BUILDING = 3, /* preparing the scene; a server reports this as fetching */
    RUTILE_ACTIVITY_RENDERING = 4,
    RUTILE_ACTIVITY_LATE = 5, /* timed out: its work units were reassigned */
    RUTILE_ACTIVITY_GONE = 6,
} rutile_activity;

typedef enum rutile_cluster_event_kind {
    RUTILE_CLUSTER_JOINED = 0,
    RUTILE_CLUSTER_LEFT = 1,
    RUTILE_CLUSTER_REFUSED = 2,
    RUTILE_CLUSTER_LATE = 3,
    RUTILE_CLUSTER_UNREACHABLE = 4, /* the worker cannot connect, and keeps trying */
    RUTILE_CLUSTER_WAITING = 5,     /* a render waits for workers */
    RUTILE_CLUSTER_WARNING = 6,
} rutile_cluster_event_kind;

typedef struct rutile_cluster_event {
    rutile_cluster_event_kind kind;
    const char *address; /* of the peer, or "" */
    const char *message; /* human-readable; it may contain any bytes that the peer sent */
} rutile_cluster_event;

/* Called on any thread, one call at a time. It must return soon, and call none of the functions below. */
typedef void rutile_cluster_function(const rutile_cluster_event *event, void *user);

/* ---- The server ---- */

typedef struct rutile_server rutile_server;

typedef struct rutile_server_desc {
    size_t struct_size;
    const char *listen; /* "[HOST]:PORT", where port 0 is any free one. No host is every interface with a secret, and
                           127.0.0.1 without. NULL: ":0" */
    const char *secret; /* shared secret that workers must know; see rutile_secret_check */
    bool insecure;      /* use no secret: unencrypted, and open to anyone who can connect */
    bool allow_inexact; /* accept workers that are not bit-identical to the CPU, such as Vulkan's */
    uint32_t wait_for;  /* the first render waits until this many workers have its scene, or until its time limit */
    float late_seconds; /* timeout after which a silent worker's units are reassigned */
    rutile_cluster_function *on_event;
    void *user;
} rutile_server_desc;
RUTILE_DECLARE_DEFAULTS(server)

/* Starts a server, which listens on its own thread. Destroy it after the session that it serves. */
RUTILE_API rutile_status rutile_server_create(const rutile_server_desc *desc, rutile_server **server,
                                              rutile_error *error);
RUTILE_API void rutile_server_destroy(rutile_server *server);

/* The session's renders are shared with the server's workers from now on, and may name the device "none". A server
 * serves one session at a time. NULL ends the sharing. */
RUTILE_API void rutile_session_set_server(rutile_session *session, rutile_server *server);

typedef struct rutile_server_worker {
    const char *address, *name, *device;
    rutile_activity activity;
    double paths_a_second;
    uint64_t units, paths; /* work units and paths delivered since it joined */
} rutile_server_worker;

typedef struct rutile_server_status {
    const char *address; /* HOST:PORT */
    uint16_t port;
    bool is_rendering;
    uint32_t sample; /* the sample index that the workers' units have reached, in the last render */
    uint32_t worker_count;
    const rutile_server_worker *const *workers;
} rutile_server_status;

/* Takes a snapshot of the server's state, from any thread. Free it with rutile_server_status_destroy. */
RUTILE_API rutile_status rutile_server_status_create(rutile_server *server, const rutile_server_status **status,
                                                     rutile_error *error);
RUTILE_API void rutile_server_status_destroy(const rutile_server_status *status);

/* ---- A worker ---- */

typedef struct rutile_client rutile_client;

typedef struct rutile_client_desc {
    size_t struct_size;
    const char *server; /* "HOST:PORT" */
    const char *secret;
    bool insecure;
    bool once;            /* end when the server closes, and do not wait for the next */
    const char *device;   /* one device, named as in rutile_render_desc. "auto" or NULL picks a bit-exact one */
    uint32_t threads;     /* 0: one for each processor */
    uint64_t cache_bytes; /* size of the cache of scene arrays, which later scenes may reuse */
    rutile_cluster_function *on_event;
    void *user;
    bool must_reach;     /* fail if the server is not there, and do not wait for it */
    bool allow_original; /* work for a server of the original ray tracer too, whose scenes may read files under the
                            current folder */
} rutile_client_desc;
RUTILE_DECLARE_DEFAULTS(client)

/* Opens the device. It then connects, works and reconnects on threads of its own, until it ends or is destroyed. */
RUTILE_API rutile_status rutile_client_create(const rutile_client_desc *desc, rutile_client **client,
                                              rutile_error *error);
RUTILE_API void rutile_client_destroy(rutile_client *client);

typedef struct rutile_client_status {
    const char *server, *device;
    rutile_activity activity;
    bool is_server_rendering;
    uint64_t triangles, instances, lights; /* of the last scene */
    double paths_a_second;
    uint64_t units, paths; /* work units and paths traced */
    rutile_error outcome;  /* after RUTILE_ACTIVITY_GONE: RUTILE_OK, or why it was refused or failed */
    uint64_t scenes;       /* number of scenes that it has begun to receive */
} rutile_client_status;

/* Waits for `seconds`, or until the worker ends, and returns its state. Call it from one thread at a time. The result
 * is valid until the next call. */
RUTILE_API const rutile_client_status *rutile_client_watch(rutile_client *client, double seconds);

RUTILE_END_C

#endif
