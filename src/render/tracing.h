/* Carries a scheduler's units to a device group until the film is done. Each device has a thread; one of them is the
 * caller's. */
#ifndef RENDER_TRACING_H
#define RENDER_TRACING_H

#include "render/checkpoint.h"
#include "render/device_group.h"
#include "render/remote_executor.h"

/* The device group has the job loaded. `remote` may be NULL, and so may `saved_to`, which is saved now and then but not
 * at the end. The picture holds the scheduler's film, and gets the counts. After a failure, as after RUTILE_CANCELLED,
 * the film holds whole units and counts them. */
rutile_status trace_film(scheduler *s, device_group *group, remote_executor *remote, checkpoint *saved_to,
                         rutile_picture *picture, rutile_error *error);

/* Tells the caller's progress function, and gives RUTILE_CANCELLED if that says to stop. */
rutile_status report_progress(const rutile_render_desc *desc, rutile_progress progress, rutile_error *error);

#endif
