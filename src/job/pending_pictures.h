/* The pictures of a job that are in a cluster's queue, each with what its report and its files will need. While any is
 * pending the job's messages are deferred, so that they come in the order of the pictures. */
#ifndef JOB_PENDING_PICTURES_H
#define JOB_PENDING_PICTURES_H

#include "cluster/picture_queue.h"
#include "job/picture_writer.h"

typedef struct pending_picture {
    picture_order order; /* without its picture */
    name_list scene_warnings;
    bool overlaps;         /* it may be written in the background */
    message_list messages; /* those that come before it */
} pending_picture;

/* Zero all but `job`. */
typedef struct pending_pictures {
    job_state *job;
    picture_queue *queue;            /* NULL until the job's first picture has been shared */
    ARRAY(pending_picture) pictures; /* as in the queue */
} pending_pictures;

/* On success it takes the render and the order's plan, and leaves them empty. `scene` is not needed afterwards. */
rutile_status pending_pictures_add(pending_pictures *pending, staged_render *render, picture_order *order,
                                   const rutile_scene_info *scene, bool overlaps);

/* Sends the messages that come before the oldest picture, and returns that. Take it out of the queue, report it, and
 * call pending_pictures_end_oldest. */
pending_picture *pending_pictures_begin_oldest(pending_pictures *pending);
void pending_pictures_end_oldest(pending_pictures *pending);

/* No picture may be pending. */
void pending_pictures_close(pending_pictures *pending);

#endif
