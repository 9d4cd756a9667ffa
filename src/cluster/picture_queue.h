/* The pictures of a batch that are in flight on a cluster. Each is staged on the caller's thread, traced whole by one
 * worker, and taken back by the caller in the order in which they were added.
 *
 *     add ──▶ waiting ── lease ──▶ leased ── deliver ──▶ done ──▶ take
 *                ▲                    │
 *                └───── requeue ──────┘
 *
 * The session's remote executor leases pictures for its workers, and a thread here does so for the session's own
 * devices. A cluster either traces whole pictures or shares one. If the caller waits while workers are idle, and
 * sharing would be quicker, the queue stops: every lease ends, and `take` shares the picture among all. That covers the
 * tail of a batch and a very slow worker. A failure stops the queue too, so that the shared render reports it. */
#ifndef CLUSTER_PICTURE_QUEUE_H
#define CLUSTER_PICTURE_QUEUE_H

#include "cluster/whole_picture.h"
#include "render/render.h"

/* ---- For the thread that renders ---- */

/* The session must have a remote executor, and can render nothing else until the queue is stopped. */
rutile_status picture_queue_create(rutile_session *session, picture_queue **queue, rutile_error *error);
void picture_queue_destroy(picture_queue *q);

/* Ends every lease. The next small picture that is added starts the queue again. */
void picture_queue_stop(picture_queue *q);

/* Whether a picture may be staged for the queue. It may not if it needs the server while it is traced, or other devices
 * than those that the session's last render left open. */
bool picture_queue_accepts(const picture_queue *q, const rutile_render_desc *desc);

/* Takes over the render, and leaves it empty. A picture that is too large for one worker makes the queue full until
 * `take` has shared it, and needs its scene until then. */
rutile_status picture_queue_add(picture_queue *q, staged_render *render, rutile_error *error);

/* True if the caller must take a picture before it stages another. This bounds the memory. */
bool picture_queue_is_full(picture_queue *q);

/* The functions below are about the oldest picture, so the queue must not be empty. */

bool picture_queue_has_result(picture_queue *q);

/* Waits a moment. Returns true if the picture is done, or should be shared. The progress's fraction is the sum of those
 * of all the queued pictures. */
bool picture_queue_wait(picture_queue *q, rutile_progress *progress);

/* Removes the picture, after sharing it if it is not done. The results are those of render_scene. */
rutile_status picture_queue_take(picture_queue *q, const rutile_render_desc *callbacks, rutile_picture **picture,
                                 rutile_error *error);

/* Removes the picture, whether it is done or not. */
void picture_queue_discard(picture_queue *q);

/* ---- For a remote executor's thread, between `begin_pictures` and `end_pictures` ---- */

typedef struct queued_picture queued_picture;

/* Set `name` and `device`, and zero the rest. The queue changes the other fields, and the executor may read them. */
typedef struct picture_worker {
    const char *name, *device;
    queued_picture *picture; /* the one that it has leased, or NULL */
    double paths_a_second;   /* 0 until it is known */
    bool is_joined;
    bool is_available; /* it has asked for a picture, and got none */
} picture_worker;

/* The worker must stay in place until it leaves. All leave when the queue stops. Returns false if memory runs out. */
bool picture_queue_join(picture_queue *q, picture_worker *worker);

/* Also requeues the worker's picture. */
void picture_queue_leave(picture_queue *q, picture_worker *worker);

/* Leases the oldest waiting picture to a worker that has none. Returns false if no picture is waiting. */
bool picture_queue_lease(picture_queue *q, picture_worker *worker);

/* These two are valid during the lease. */
const picture_request *queued_picture_request(const queued_picture *picture);
scene_transfer *queued_picture_scene(queued_picture *picture);

void picture_queue_note_progress(picture_queue *q, picture_worker *worker, rutile_progress progress);

/* Ends the lease with the result of whole_picture_answer, and gives the number of paths in it. After a failure the
 * picture is requeued; RUTILE_BAD_FILE blames the worker. */
rutile_status picture_queue_deliver(picture_queue *q, picture_worker *worker, const uint8_t *packed, size_t size,
                                    uint64_t *paths, rutile_error *error);

/* Ends the lease without a result. */
void picture_queue_requeue(picture_queue *q, picture_worker *worker);

/* Asks the queue to stop, after a failure that no other worker can make up for. */
void picture_queue_fail(picture_queue *q);

#endif
