/* The thread that loads and traces. Its steps are called with the viewer's lock, and let go of it while they work. */
#ifndef VIEW_RENDER_THREAD_H
#define VIEW_RENDER_THREAD_H

#include "view/viewer.h"

typedef struct render_thread {
    viewer *viewer;
    rutile_session *session;
    revisions rendering;
    uint64_t loaded_revision, quick_revision, complete_revision; /* the wishes that were last met */
    double settle_at;                                            /* when the camera counts as still */
    double quick_paths;                                          /* that a quick picture has time for */
    uint32_t full_width, full_height;                            /* of the last picture's frame */
    double next_report;
} render_thread;

void render_thread_load(render_thread *r);
void render_thread_run_long_task(render_thread *r);

/* The progress function of all its work, with the render thread as `user`. */
bool render_thread_on_progress(const rutile_progress *progress, void *user);

#endif
