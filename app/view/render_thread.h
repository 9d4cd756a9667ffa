/* The render thread, which loads the scene and traces it. Its functions are called with the viewer's lock held, and
 * release it while they work. */
#ifndef VIEW_RENDER_THREAD_H
#define VIEW_RENDER_THREAD_H

#include "view/viewer.h"

typedef struct render_thread {
    viewer *viewer;
    rutile_session *session;
    rutile_scene *surveyed; /* the scene of the viewer's `parts`, which may be older than its `scene` */
    json_t *loaded_tree;    /* that of the viewer's `scene` */
    shot_list *shots;       /* of the long render that is under way */
    revisions rendering;
    uint64_t loaded_revision, quick_revision, complete_revision; /* the last revision that each step completed */
    double settle_at;                 /* when the camera counts as still, and the full picture starts */
    double quick_paths;               /* the paths that a quick picture has time for */
    uint32_t full_width, full_height; /* the full frame size of the last picture */
    double next_report;
    size_t shots_done;
} render_thread;

void render_thread_load(render_thread *r);
void render_thread_survey(render_thread *r);
void render_thread_run_long_task(render_thread *r);

/* Renders `shots` to one file. It is called without the lock. Replace `*made` also after a failure. */
rutile_status render_thread_render_shots(render_thread *r, result_file *made, rutile_error *error);

/* The progress callback of all the thread's work. `user` is the render_thread. */
bool render_thread_on_progress(const rutile_progress *progress, void *user);

#endif
