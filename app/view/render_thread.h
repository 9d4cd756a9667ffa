/* The render thread, which loads the scene and traces it. Its functions are called with the viewer's lock held, and
 * release it while they work. */
#ifndef VIEW_RENDER_THREAD_H
#define VIEW_RENDER_THREAD_H

#include "view/viewer.h"

typedef struct render_thread {
    viewer *viewer;
    rutile_session *session;
    revisions rendering;
    uint64_t loaded_revision, quick_revision, complete_revision; /* the last revision that each step completed */
    double settle_at;                 /* when the camera counts as still, and the full picture starts */
    double quick_paths;               /* the paths that a quick picture has time for */
    uint32_t full_width, full_height; /* the full frame size of the last picture */
    double next_report;
} render_thread;

void render_thread_load(render_thread *r);
void render_thread_run_long_task(render_thread *r);

/* The progress callback of all the thread's work. `user` is the render_thread. */
bool render_thread_on_progress(const rutile_progress *progress, void *user);

#endif
