/* The worker's side of the original ray tracer's protocol, from that server's WELCOME on.
 *
 *     worker                              server
 *     FETCH_SCENE   ──▶
 *                   ◀──  SCENE, STATE                    JSON; it comes again, unasked, before each render
 *                   ◀──  TILE_REQUEST                    any number at a time
 *     TILE          ──▶                                  for each: one sample a pixel, as floats
 *                   ◀──  CANCEL                          the tiles that it has not begun are dropped
 *
 * That server asks for a sample of a small tile at a time, which would starve a GPU, so this traces on the CPU. */
#ifndef CLUSTER_ORIGINAL_H
#define CLUSTER_ORIGINAL_H

#include "cluster/channel.h"
#include "render/film.h"

/* Starts zeroed, and is used only by the worker's tracing thread. */
typedef struct original_work {
    device *device;
    rutile_scene *scene;
    staged_scene staged;
    film film; /* of the whole frame, and empty between tiles */
    pixel_list pixels;
} original_work;

rutile_status original_take_scene(original_work *w, channel *link, const packet *p, rutile_error *error);

/* Traces one tile and sends it. An invalid request gives a warning, and leaves `*paths` at 0. */
rutile_status original_answer_request(original_work *w, channel *link, const queued_packet *request, uint64_t *paths,
                                      rutile_error *error);

/* Frees the state and zeroes it, ready for reuse. */
void original_free(original_work *w);

#endif
