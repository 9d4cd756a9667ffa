/* RUTILE_JOB_RENDER: loads each shot, and renders and writes each of its frames. While one picture is traced, the last
 * one may still be denoised and written, and the next one's scene loaded. On a cluster many pictures may be pending:
 * staged, and being traced by one worker each. They are reported and written in order. */
#include "base/os/clock.h"
#include "base/parallel.h"
#include "job/batch.h"
#include "job/outputs.h"
#include "job/pending_pictures.h"
#include "job/same_scale.h"
#include "job/session.h"
#include "job/shot_loader.h"
#include "scene/scene.h"
#include "settings/defaults.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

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

static void announce_device(render_batch *batch, const char *device) {
    if (!batch->is_device_known) job_report(batch->job, RUTILE_MESSAGE_NOTE, "rendering on %s", device);
    batch->is_device_known = true;
}

static int by_text(const void *a, const void *b) { return strcmp(a, b); }

/* Returns whether the warning is new. If memory runs out, it may count as new again. */
static bool remember_warning(render_batch *batch, const char *warning) {
    if (tfind(warning, &batch->warnings, by_text)) return false;
    char *copy = strdup(warning);
    if (copy && !tsearch(copy, &batch->warnings, by_text)) free(copy);
    return true;
}

static rutile_status add_warnings_to_entry(const shot_render *r, report_entry *entry, const char *const *warnings,
                                           uint32_t count) {
    for (uint32_t i = 0; entry && i < count; i++)
        if (!names_add(&entry->warnings, warnings[i])) return JOB_FAIL_MEMORY(r->batch->job);
    return RUTILE_OK;
}

/* The caller is told of each warning once. In a strict job any warning is a failure. */
static rutile_status take_warnings(const shot_render *r, report_entry *entry, const char *const *warnings,
                                   uint32_t count) {
    job_state *job = r->batch->job;
    for (uint32_t i = 0; i < count; i++)
        if (remember_warning(r->batch, warnings[i])) job_report_warnings(job, &warnings[i], 1);
    TRY(add_warnings_to_entry(r, entry, warnings, count));
    if (!job->desc.strict || count == 0) return RUTILE_OK;
    return JOB_FAIL(job, RUTILE_BAD_FILE, "%s: no picture is written, since --strict allows no warning",
                    r->shot->input->path);
}

/* The picture will list this warning too, and it is not to be reported again then. */
static void on_warning(const char *message, void *user) {
    const shot_render *r = user;
    remember_warning(r->batch, message);
    job_report_warnings(r->batch->job, &message, 1);
}

/* Turns the progress of the present picture, or of the pending ones, into that of the whole job. */
static bool report_batch_progress(const shot_render *r, rutile_progress progress) {
    batch_progress *whole = &r->batch->progress;
    double done = whole->done - (double)r->batch->pending.pictures.count + progress.fraction;
    progress.fraction = whole->fraction = MAX(whole->fraction, MIN(done / MAX(whole->pictures, 1), 1));
    if (whole->pictures > 1 && progress.fraction > 0)
        progress.seconds_left = (seconds_now() - whole->start) * (1 / progress.fraction - 1);
    return job_report_progress(r->batch->job, progress);
}

static bool on_progress(const rutile_progress *progress, void *user) {
    const shot_render *r = user;
    picture_writer_poll(&r->batch->writer);
    announce_device(r->batch, progress->device);
    return report_batch_progress(r, *progress) && r->status == RUTILE_OK;
}

static rutile_status describe_render(shot_render *r, const file_plan *plan, rutile_render_desc *desc) {
    job_state *job = r->batch->job;
    rutile_settings_fill_render(rutile_scene_settings(r->scene), desc);
    if (r->shot->input->has_same_scale) desc->span = r->batch->span;
    desc->reading = r->reading;
    if (r->frame != NO_FRAME) TRY(job_check(job, rutile_scene_go_to_frame(r->scene, r->frame, desc, &job->cause)));
    r->reading = desc->reading;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->items[i].kind == KIND_PICTURE && plan->items[i].aov >= 0) desc->aovs |= 1u << plan->items[i].aov;
    desc->masks = job->masks;
    desc->shard = job->desc.shard;
    desc->checkpoint = file_plan_find(plan, KIND_CHECKPOINT);
    desc->checkpoint_seconds = job->desc.checkpoint_seconds;
    desc->progress = on_progress;
    desc->on_warning = on_warning;
    desc->user = r;
    return outputs_check_size(job, plan, desc);
}

static bool is_last_shot(const shot_render *r) { return r->shot == &r->batch->shots.items[r->batch->shots.count - 1]; }

/* Overlapping keeps a second scene and a second picture in memory, so this one must be small. It runs more threads than
 * were asked for, so it needs leave to use every processor. It would take samples from a render with a time limit, and
 * a checkpoint's thread sends messages of its own. */
static bool may_overlap(const rutile_scene *scene, const rutile_render_desc *desc) {
    enum { TRIANGLE_BYTES = 160, TEXEL_BYTES = 6, PIXEL_BYTES = 170, MAX_MEBIBYTES = 2048 };
    double bytes = (double)scene->stored_triangles * TRIANGLE_BYTES + (double)scene->texels.count * TEXEL_BYTES +
                   (double)desc->width * desc->height * PIXEL_BYTES;
    return bytes < 0x1p20 * MAX_MEBIBYTES && thread_count(desc->threads) >= MAX(thread_count(0), 2) &&
           desc->time_limit == 0 && !desc->checkpoint;
}

/* A skipped shot is loaded only for the warnings in the report. NULL if no later shot is loaded. */
static const job_shot *next_to_load(const shot_render *r) {
    const render_batch *batch = r->batch;
    for (r++; r < batch->renders + batch->shots.count; r++)
        if (r->pictures > 0 || batch->job->desc.report) return r->shot;
    return NULL;
}

static void plan_overlap(shot_render *r, const rutile_render_desc *desc) {
    bool is_last_frame = r->frame == r->frames.last, is_allowed = may_overlap(r->scene, desc);
    const job_shot *next = is_last_frame ? next_to_load(r) : NULL;
    r->overlaps = is_allowed && (!is_last_frame || next);
    if (!is_allowed) picture_writer_wait(&r->batch->writer);
    if (r->overlaps && next) shot_loader_prefetch(&r->batch->loader, next);
}

/* Traces the frame, and then waits for the picture before it. The caller may stop the job on hearing of that picture,
 * or during the wait, and this frame then counts as interrupted. */
static rutile_status trace_beside_writer(shot_render *r, const rutile_render_desc *desc, rutile_picture **picture) {
    render_batch *batch = r->batch;
    job_state *job = batch->job;
    bool follows_pending = batch->writer.order.picture;
    report_batch_progress(r, (rutile_progress){.seconds_left = -1, .device = ""});
    rutile_status status = session_trace(batch->session, r->scene, desc, picture, &job->cause);
    job->progress.device = "";
    picture_writer_wait(&batch->writer);
    return status == RUTILE_OK && follows_pending && !job_report_progress(job, job->progress) ? RUTILE_CANCELLED
                                                                                              : status;
}

/* Takes in how tracing ended. Succeeds whenever there is a picture, also an unfinished one. */
static rutile_status check_traced(shot_render *r, rutile_status status, const rutile_picture *picture) {
    render_batch *batch = r->batch;
    job_state *job = batch->job;
    TRY(r->status);
    batch->is_over = status == RUTILE_CANCELLED || status == RUTILE_NO_DEVICE || status == RUTILE_DEVICE_FAILED;
    /* A failed save hides a cancellation, so the caller is asked again. */
    r->lacks_checkpoint = status == RUTILE_WRITE_FAILED;
    batch->is_over |= r->lacks_checkpoint && !job_report_progress(job, job->progress);
    if (status != RUTILE_CANCELLED) job_check(job, status);
    if (picture) return RUTILE_OK;
    if (status != RUTILE_CANCELLED) return status;
    return JOB_FAIL(job, status, "interrupted before the first sample; nothing was written");
}

/* The last use of the scene for a picture, which need not be traced yet. */
static rutile_status warn_of_unused(const shot_render *r, const picture_order *order, rutile_picture *picture) {
    render_batch *batch = r->batch;
    bool has_seen_all = is_last_shot(r) && batch->skipped == 0; /* a skipped picture may have used any option */
    return outputs_warn_of_unused(batch->job, &order->plan, picture, r->scene, batch->used, has_seen_all);
}

static rutile_status report_picture(const shot_render *r, const picture_order *order) {
    render_batch *batch = r->batch;
    const rutile_stats *stats = rutile_picture_stats(order->picture);
    announce_device(batch, stats->device);
    TRY(take_warnings(r, order->entry, stats->warnings, stats->warning_count));
    if (batch->is_over)
        job_report(batch->job, RUTILE_MESSAGE_NOTE, "interrupted after %.1f of %u samples", stats->mean_samples,
                   stats->samples);
    return RUTILE_OK;
}

/* An unfinished picture is dropped from a sequence or a batch, where it would pass for a finished one. It is kept if
 * its checkpoint could not be saved, since its samples would otherwise be lost. */
static rutile_status check_unfinished_is_kept(const shot_render *r, uint32_t frame) {
    job_state *job = r->batch->job;
    if (r->lacks_checkpoint) return RUTILE_OK;
    if (has_video_output(&job->desc))
        return JOB_FAIL(job, RUTILE_CANCELLED, "%s: its video was not written", shot_title_of(r->shot).text);
    if (r->frames.first < r->frames.last)
        return JOB_FAIL(job, RUTILE_CANCELLED, "%s: frame %u was not written; go on with --frames %u-%u",
                        shot_title_of(r->shot).text, frame, frame, r->frames.last);
    if (r->batch->shots.count > 1)
        return JOB_FAIL(job, RUTILE_CANCELLED, "%s: its picture was not written", shot_title_of(r->shot).text);
    job_record_failure(job, RUTILE_CANCELLED, "interrupted");
    return RUTILE_OK;
}

/* Reports and writes a picture. The shot may have gone on to a later frame, and its scene may be gone. */
static rutile_status write_picture(shot_render *r, picture_order *order, const rutile_scene_info *scene,
                                   bool overlaps) {
    render_batch *batch = r->batch;
    TRY(report_picture(r, order));
    outputs_drop_finished(batch->job, &order->plan);
    if (batch->is_over) {
        TRY(check_unfinished_is_kept(r, order->frame));
        TRY(outputs_rename_partial(batch->job, &order->plan));
        report_entry_fail(order->entry, "interrupted");
    }
    rutile_picture_fill_finish(order->picture, &order->finish);
    order->denoises = !batch->is_over && !r->lacks_checkpoint;
    TRY(picture_writer_start(&batch->writer, order, scene, overlaps));
    if (!overlaps) picture_writer_wait(&batch->writer);
    TRY(r->status);
    if (r->lacks_checkpoint) return RUTILE_WRITE_FAILED;
    return batch->is_over ? RUTILE_CANCELLED : RUTILE_OK;
}

/* ---- Pending pictures ---- */

static shot_render *shot_of(const render_batch *batch, const pending_picture *picture) {
    return &batch->renders[picture->order.shot - batch->shots.items];
}

static rutile_status write_pending(shot_render *r, pending_picture *oldest) {
    render_batch *batch = r->batch;
    picture_order *order = &oldest->order;
    rutile_render_desc callbacks = {.progress = on_progress, .on_warning = on_warning, .user = r};
    rutile_status status = picture_queue_take(batch->pending.queue, &callbacks, &order->picture, &batch->job->cause);
    batch->job->progress.device = "";
    picture_writer_wait(&batch->writer);
    TRY(check_traced(r, status, order->picture));
    rutile_scene_info scene = {.warning_count = (uint32_t)oldest->scene_warnings.count,
                               .warnings = (const char *const *)oldest->scene_warnings.items};
    return write_picture(r, order, &scene, oldest->overlaps);
}

/* A picture after the end of its shot or of the job would not have been started on one machine, so it leaves no
 * message and no entry. */
static void end_oldest_pending(render_batch *batch) {
    pending_picture *oldest = pending_pictures_begin_oldest(&batch->pending);
    shot_render *r = shot_of(batch, oldest);
    rutile_status status = RUTILE_OK;
    if (batch->is_over || r->status != RUTILE_OK) {
        picture_queue_discard(batch->pending.queue);
        report_remove_entry(&batch->report, oldest->order.entry);
    } else if (batch->job->is_stopped) {
        picture_queue_discard(batch->pending.queue);
        batch->is_over = true;
        status = check_unfinished_is_kept(r, oldest->order.frame);
    } else {
        status = write_pending(r, oldest);
    }
    if (status != RUTILE_OK) {
        r->status = status;
        report_entry_fail(oldest->order.entry, batch->job->last_failure.message);
    }
    pending_pictures_end_oldest(&batch->pending);
}

/* Writes the pictures that are ready. It waits for more until the queue has room, or with `takes_all` is empty. */
static void take_pending(render_batch *batch, bool takes_all) {
    picture_queue *queue = batch->pending.queue;
    while (batch->pending.pictures.count > 0) {
        bool may_end = batch->is_over || batch->job->is_stopped;
        if (!may_end) {
            picture_writer_poll(&batch->writer);
            bool is_ready = picture_queue_has_result(queue) && !batch->writer.order.picture;
            if (!is_ready && !takes_all && !picture_queue_is_full(queue)) return;
            rutile_progress progress;
            may_end = picture_queue_wait(queue, &progress);
            report_batch_progress(shot_of(batch, &batch->pending.pictures.items[0]), progress);
            batch->job->progress.device = "";
        }
        if (may_end) end_oldest_pending(batch);
    }
}

/* A job's first picture is shared, and so is its last if no other is pending. */
static bool may_be_pending(const render_batch *batch, const rutile_render_desc *desc) {
    return batch->pending.queue && picture_queue_accepts(batch->pending.queue, desc) &&
           (batch->pending.pictures.count > 0 || batch->progress.done + 1 < batch->progress.pictures);
}

static rutile_status add_pending(shot_render *r, picture_order *order, staged_render *staged) {
    render_batch *batch = r->batch;
    TRY(warn_of_unused(r, order, staged->picture));
    TRY(pending_pictures_add(&batch->pending, staged, order, &r->scene->info, r->overlaps));
    r->entry = NULL;
    batch->progress.done++;
    report_batch_progress(r, (rutile_progress){.seconds_left = -1, .device = ""});
    take_pending(batch, false);
    return batch->is_over ? RUTILE_CANCELLED : r->status;
}

/* Traces the picture on all the devices and workers, after those that are pending. */
static rutile_status trace_and_write(shot_render *r, picture_order *order, const rutile_render_desc *desc) {
    render_batch *batch = r->batch;
    pending_pictures *pending = &batch->pending;
    take_pending(batch, true);
    if (batch->is_over || r->status != RUTILE_OK) {
        report_remove_entry(&batch->report, r->entry);
        r->entry = NULL;
        return r->status ?: RUTILE_CANCELLED;
    }
    if (pending->queue) picture_queue_stop(pending->queue);
    rutile_status status = trace_beside_writer(r, desc, &order->picture);
    TRY(check_traced(r, status, order->picture));
    batch->progress.done++;
    if (!pending->queue && batch->session && batch->session->remote_executor)
        TRY(job_check(batch->job, picture_queue_create(batch->session, &pending->queue, &batch->job->cause)));
    TRY(warn_of_unused(r, order, order->picture));
    return write_picture(r, order, &r->scene->info, r->overlaps);
}

/* ---- Shots ---- */

static rutile_status open_scene(shot_render *r) {
    render_batch *batch = r->batch;
    TRY(shot_loader_open(&batch->loader, r->shot, &r->totals.load, &batch->job->cause));
    r->totals.start = seconds_now() - r->totals.load;
    r->scene = batch->loader.scene;
    return RUTILE_OK;
}

/* Most faults of the outputs are found before time is spent on loading. Their folders are made only afterwards, so that
 * a bad input leaves none. */
static rutile_status prepare_shot(shot_render *r) {
    render_batch *batch = r->batch;
    job_state *job = batch->job;
    if (r->frames.first < r->frames.last) TRY(patterns_check_numbered(job));
    TRY(outputs_check(job, r->shot, r->frame));
    if (r->shot->input->has_same_scale && batch->span == 0) {
        batch->is_over = same_scale_measure(job, &batch->shots, &batch->span) != RUTILE_OK;
        if (batch->is_over) return RUTILE_CANCELLED;
    }
    if (batch->progress.done == 0) batch->progress.start = seconds_now();
    if (!r->scene) TRY(job_check(job, open_scene(r)));
    const rutile_scene_info *info = &r->scene->info;
    for (uint32_t i = 0; i < info->file_count; i++)
        TRY(job_check(job, guard_add_input(&job->guard, info->files[i], &job->cause)));
    TRY(take_warnings(r, r->entry, info->warnings, info->warning_count));
    for (uint64_t frame = r->frame; frame <= r->frames.last; frame++)
        TRY(outputs_prepare(job, r->shot, (uint32_t)frame));
    if (!batch->session && batch->progress.pictures > 1)
        TRY(job_check(job, rutile_session_create(&batch->session, &job->cause)));
    r->is_prepared = true;
    return RUTILE_OK;
}

static rutile_status render_picture(shot_render *r, picture_order *order) {
    TRY(r->is_prepared ? add_warnings_to_entry(r, r->entry, r->scene->info.warnings, r->scene->info.warning_count)
                       : prepare_shot(r));
    render_batch *batch = r->batch;
    rutile_render_desc desc = default_render;
    TRY(describe_render(r, &order->plan, &desc));
    order->timing = frame_timing_of(rutile_scene_settings(r->scene), r->frame);
    batch->is_device_known |= desc.device && strcmp(desc.device, "auto") != 0;
    plan_overlap(r, &desc);
    if (!may_be_pending(batch, &desc)) return trace_and_write(r, order, &desc);
    staged_render staged;
    rutile_status status = session_stage(batch->session, r->scene, &desc, &staged, &batch->job->cause);
    /* A missing denoiser ends the job, so that is reported only after the pending pictures. */
    if (status == RUTILE_NO_DEVICE)
        status = trace_and_write(r, order, &desc);
    else
        status = job_check(batch->job, status) ?: add_pending(r, order, &staged);
    staged_render_free(&staged);
    return status;
}

/* The report has a model's warnings also when a job goes on where another stopped. */
static rutile_status skip_picture(shot_render *r) {
    r->batch->skipped++;
    if (!r->entry) return RUTILE_OK;
    r->entry->status = ENTRY_SKIPPED;
    if (r->scene || open_scene(r) == RUTILE_OK)
        return add_warnings_to_entry(r, r->entry, r->scene->info.warnings, r->scene->info.warning_count);
    return add_warnings_to_entry(r, r->entry, (const char *[]){r->batch->job->cause.message}, 1);
}

static rutile_status add_entry(shot_render *r, const file_plan *plan) {
    name_list outputs = {0};
    bool has_memory = true;
    for (int takes_aovs = 0; takes_aovs < 2; takes_aovs++)
        for (const planned_file *file = plan->items; has_memory && file < plan->items + plan->count; file++)
            if (file->kind == KIND_PICTURE && (file->aov != NO_AOV) == takes_aovs)
                has_memory = names_add(&outputs, file->path);
    report_entry *entry = has_memory ? report_add_entry(&r->batch->report) : NULL;
    if (!entry) {
        names_free(&outputs);
        return JOB_FAIL_MEMORY(r->batch->job);
    }
    entry->outputs = outputs;
    entry->input = r->shot->input->path;
    entry->frame = r->frame;
    for (list_kind list = 0; list < LIST_COUNT; list++) entry->choices[list] = shot_value(r->shot, list);
    r->entry = entry;
    return RUTILE_OK;
}

static rutile_status render_frame(shot_render *r) {
    job_state *job = r->batch->job;
    picture_order order = {r->shot, r->frame, .finish = default_finish, .totals = &r->totals, &r->status};
    r->entry = NULL;
    TRY(file_plan_create(job, r->shot, r->frame, &order.plan));
    rutile_status status = job->desc.report ? add_entry(r, &order.plan) : RUTILE_OK;
    order.entry = r->entry;
    if (status == RUTILE_OK)
        status = outputs_are_finished(job, &order.plan) ? skip_picture(r) : render_picture(r, &order);
    if (status != RUTILE_OK) report_entry_fail(r->entry, job->last_failure.message);
    rutile_picture_destroy(order.picture);
    file_plan_free(&order.plan);
    return status;
}

static rutile_status render_shot(shot_render *r) {
    for (uint64_t frame = r->frames.first; frame <= r->frames.last; frame++) {
        r->frame = (uint32_t)frame;
        TRY(render_frame(r));
    }
    return RUTILE_OK;
}

static rutile_status count_pictures(shot_render *r) {
    job_state *job = r->batch->job;
    r->pictures = (size_t)(r->frames.last - r->frames.first) + 1;
    for (uint64_t frame = r->frames.first; job->desc.skip_existing && frame <= r->frames.last; frame++) {
        file_plan plan;
        TRY(file_plan_create(job, r->shot, (uint32_t)frame, &plan));
        r->pictures -= outputs_are_finished(job, &plan);
        file_plan_free(&plan);
    }
    r->batch->progress.pictures += (double)r->pictures;
    return RUTILE_OK;
}

static void summarise(const render_batch *batch) {
    job_state *job = batch->job;
    size_t count = batch->shots.count, failed = 0;
    if (batch->skipped > 0)
        job_report(job, RUTILE_MESSAGE_NOTE, "skipped %zu finished picture%s", batch->skipped,
                   batch->skipped > 1 ? "s" : "");
    for (size_t i = 0; i < count; i++) failed += batch->renders[i].status != RUTILE_OK;
    if (failed == 0 || count == 1 || batch->is_over) return;
    job_report(job, RUTILE_MESSAGE_ERROR, "%zu of %zu %s failed:", failed, count,
               count > batch->inputs.all.count ? "shots" : "inputs");
    for (size_t i = 0; i < count; i++)
        if (batch->renders[i].status != RUTILE_OK)
            job_report(job, RUTILE_MESSAGE_NOTE, "  %s", shot_title_of(batch->renders[i].shot).text);
}

static rutile_status render_shots(render_batch *batch) {
    job_state *job = batch->job;
    TRY(job_check(job, rutile_settings_create(&batch->used, &job->cause)));
    if (!(batch->renders = array_zeroed(batch->shots.count, sizeof *batch->renders))) return JOB_FAIL_MEMORY(job);
    shot_render *end = batch->renders + batch->shots.count;
    const job_shot *shot = batch->shots.items;
    for (shot_render *r = batch->renders; r < end; r++, shot++) {
        *r = (shot_render){.batch = batch, .shot = shot, .frames = shot->input->frames};
        TRY(count_pictures(r));
    }
    for (shot_render *r = batch->renders; r < end && !batch->is_over; r++) {
        double done = batch->progress.done;
        rutile_status status = render_shot(r);
        /* The frames before a failure are still written. */
        if (status != RUTILE_OK && r->status == RUTILE_OK && r->frame > r->frames.first) take_pending(batch, true);
        r->status = status ?: r->status;
        batch->progress.done = done + (double)r->pictures;
    }
    take_pending(batch, true);
    picture_writer_wait(&batch->writer);
    summarise(batch);
    return RUTILE_OK;
}

static planned_file report_file(const job_state *job) {
    return (planned_file){.path = job->desc.report, .kind = KIND_REPORT, .shot = job};
}

static rutile_status write_report(render_batch *batch) {
    job_state *job = batch->job;
    planned_file file = report_file(job);
    TRY(outputs_check_file(job, &file, true));
    if (!report_merge_videos(&batch->report)) return JOB_FAIL_MEMORY(job);
    batch->report.is_interrupted = batch->is_over;
    return outputs_report_write(job, file.path, report_write(&batch->report, file.path, &job->cause));
}

static rutile_status run_batch(render_batch *batch) {
    job_state *job = batch->job;
    planned_file report = report_file(job);
    if (report.path) TRY(job_check(job, report_check_name(report.path, &job->cause)));
    TRY(input_list_create(job, &batch->report, &batch->inputs));
    TRY(batch_plan(job, &batch->inputs, &batch->shots));
    if (report.path) TRY(outputs_check_file(job, &report, false));
    TRY(render_shots(batch));
    if (report.path) TRY(write_report(batch));
    return job->outcome.status;
}

rutile_status job_render(job_state *job) {
    render_batch batch = {
        .job = job, .session = job->desc.session, .loader.job = job, .pending.job = job, .writer.job = job};
    rutile_status status = run_batch(&batch);
    pending_pictures_close(&batch.pending);
    shot_loader_close(&batch.loader);
    rutile_settings_destroy(batch.used);
    for (size_t i = 0; batch.renders && i < batch.shots.count; i++) stats_free(&batch.renders[i].totals);
    free(batch.renders);
    free(batch.shots.items);
    batch_report_free(&batch.report);
    input_list_free(&batch.inputs);
    tdestroy(batch.warnings, free);
    if (!job->desc.session) rutile_session_destroy(batch.session);
    return status;
}
