/* Gives each shot of a batch its scene, and can load the next shot's while the present one is rendered. */
#ifndef JOB_SHOT_LOADER_H
#define JOB_SHOT_LOADER_H

#include "base/background.h"
#include "job/shots.h"

/* Zero all but `job`. */
typedef struct shot_loader {
    const job_state *job;
    const job_shot *shot; /* the last that was opened */
    rutile_scene *scene;  /* its scene, or NULL */
    background_task task;
    struct {
        const job_shot *shot; /* NULL if no load was started */
        rutile_scene *scene;
        rutile_error error;
        double seconds;
    } next;
} shot_loader;

/* Starts to load the shot that will be opened next, unless it can use the present scene. Reports nothing. */
void shot_loader_prefetch(shot_loader *loader, const job_shot *next);

/* Makes `loader->scene` the shot's, with its `info` filled in. If possible the present scene takes the shot's choices
 * in place, so that its input is not loaded again. `*seconds` is the time that loading took, on whichever thread. */
rutile_status shot_loader_open(shot_loader *loader, const job_shot *shot, double *seconds, rutile_error *error);

void shot_loader_close(shot_loader *loader);

#endif
