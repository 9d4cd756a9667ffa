#include "job/pending_pictures.h"

#include <stdlib.h>
#include <string.h>

rutile_status pending_pictures_add(pending_pictures *pending, staged_render *render, picture_order *order,
                                   const rutile_scene_info *scene, bool overlaps) {
    job_state *job = pending->job;
    pending_picture added = {*order, .overlaps = overlaps, .messages = job->deferred};
    bool has_memory = ARRAY_RESERVE(pending->pictures, 1);
    for (uint32_t i = 0; has_memory && i < scene->warning_count; i++)
        has_memory = names_add(&added.scene_warnings, scene->warnings[i]);
    rutile_status status =
        has_memory ? job_check(job, picture_queue_add(pending->queue, render, &job->cause)) : JOB_FAIL_MEMORY(job);
    if (status != RUTILE_OK) {
        names_free(&added.scene_warnings);
        return status;
    }
    pending->pictures.items[pending->pictures.count++] = added;
    order->plan = (file_plan){0};
    job->deferred = (message_list){0};
    job->defers_messages = true;
    return RUTILE_OK;
}

pending_picture *pending_pictures_begin_oldest(pending_pictures *pending) {
    pending->job->defers_messages = false;
    job_send_messages(pending->job, &pending->pictures.items[0].messages);
    return &pending->pictures.items[0];
}

void pending_pictures_end_oldest(pending_pictures *pending) {
    pending_picture *oldest = &pending->pictures.items[0];
    rutile_picture_destroy(oldest->order.picture);
    file_plan_free(&oldest->order.plan);
    names_free(&oldest->scene_warnings);
    memmove(oldest, oldest + 1, --pending->pictures.count * sizeof *oldest);
    pending->job->defers_messages = pending->pictures.count > 0;
    if (pending->pictures.count == 0) job_send_messages(pending->job, &pending->job->deferred);
}

void pending_pictures_close(pending_pictures *pending) {
    picture_queue_destroy(pending->queue);
    free(pending->pictures.items);
}
