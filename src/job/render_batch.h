/* The state of a render job, which its three parts share:
 *
 *     render_job.c         plans the batch, and takes each shot through its frames
 *     picture_tracing.c    traces one picture and has it written, or leaves it pending with a cluster's workers
 *     batch_messages.c     tells the caller of the device, the warnings and the progress
 */
#ifndef JOB_RENDER_BATCH_H
#define JOB_RENDER_BATCH_H

#include "job/input_list.h"
#include "job/pending_pictures.h"
#include "job/shot_loader.h"

typedef struct batch_progress {
    double pictures, done; /* of those that are to be rendered; one that failed or is pending is done */
    double fraction;       /* the last that was reported */
    double start;          /* of the first, by seconds_now */
} batch_progress;

/* What lasts from one shot to the next. */
typedef struct render_batch {
    job_state *job;
    input_list inputs;
    shot_list shots;
    struct shot_render *renders; /* one for each shot */
    batch_report report;         /* it gets entries only if the job asks for it */
    batch_progress progress;
    size_t skipped;          /* pictures */
    float span;              /* of the shots that have the same scale; 0 until it is measured */
    rutile_session *session; /* NULL if the job is one picture */
    shot_loader loader;
    pending_pictures pending;
    picture_writer writer;
    void *warnings;        /* a search tree of those that were reported */
    rutile_settings *used; /* the options that had an effect on some shot */
    bool is_device_known;  /* the caller named the device, or has been told of it */
    bool is_over;          /* the job was stopped or has lost its device, so no further picture is started */
} render_batch;

/* The rendering of one shot. */
typedef struct shot_render {
    render_batch *batch;
    const job_shot *shot;
    size_t pictures;     /* that were not finished when the job began */
    rutile_scene *scene; /* the loader's, until the next shot is opened; NULL until it is needed */
    frame_range frames;
    uint32_t frame;
    report_entry *entry;          /* of that frame, or NULL */
    rutile_meter_reading reading; /* all frames share it */
    stats_totals totals;
    bool is_prepared;      /* its scene is loaded, and its outputs are checked */
    bool lacks_checkpoint; /* the checkpoint's last save failed */
    bool overlaps;         /* the present frame shares its time with the work on the next picture */
    rutile_status status;  /* a failure to write one frame may be found while the next is traced */
} shot_render;

/* ---- picture_tracing.c ---- */

/* Renders the present frame of a shot that is prepared. It may take over the order's picture and plan. */
rutile_status trace_picture(shot_render *r, picture_order *order);

/* Writes the pending pictures that are ready. It waits for more until the queue has room, or with `takes_all` is empty.
 */
void take_pending(render_batch *batch, bool takes_all);

/* ---- batch_messages.c ---- */

/* Only the first call has an effect. */
void announce_device(render_batch *batch, const char *device);

/* Returns whether the warning is new. If memory runs out, it may count as new again. */
bool remember_warning(render_batch *batch, const char *warning);

/* `entry` may be NULL in these two. */
rutile_status add_warnings_to_entry(const shot_render *r, report_entry *entry, const char *const *warnings,
                                    uint32_t count);

/* Also tells the caller of those that are new. In a strict job any warning is a failure. */
rutile_status take_warnings(const shot_render *r, report_entry *entry, const char *const *warnings, uint32_t count);

/* Turns the progress of the present picture, or of the pending ones, into that of the whole job. Returns false once the
 * caller has asked the job to stop. */
bool report_batch_progress(const shot_render *r, rutile_progress progress);

/* Says how many pictures were skipped, and which shots failed. */
void summarise_batch(const render_batch *batch);

#endif
