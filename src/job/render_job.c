/* RUTILE_JOB_RENDER: loads each shot, and renders and writes each of its frames. While one picture is traced, the last
 * one may still be denoised and written, and the next one's scene loaded. */
#include "base/file.h"
#include "base/os/clock.h"
#include "base/parallel.h"
#include "job/batch.h"
#include "job/outputs.h"
#include "job/picture_writer.h"
#include "job/session.h"
#include "job/shot_loader.h"
#include "scene/scene.h"
#include "settings/defaults.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* What lasts from one shot to the next. */
typedef struct render_batch {
    job_state *job;
    shot_list shots;
    rutile_session *session; /* NULL if the job is one picture */
    shot_loader loader;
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
    rutile_scene *scene; /* the loader's, until the next shot is opened */
    frame_range frames;
    uint32_t frame;
    rutile_meter_reading reading; /* all frames share it */
    stats_totals totals;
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

static void report_new_warnings(render_batch *batch, const char *const *warnings, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (remember_warning(batch, warnings[i])) job_report_warnings(batch->job, &warnings[i], 1);
}

/* The picture will list this warning too, and it is not to be reported again then. */
static void on_warning(const char *message, void *user) {
    const shot_render *r = user;
    remember_warning(r->batch, message);
    job_report_warnings(r->batch->job, &message, 1);
}

/* Turns the progress of one frame into that of the whole sequence. */
static bool report_progress(const shot_render *r, rutile_progress progress) {
    double done = r->frame - r->frames.first, all = r->frames.last - r->frames.first + 1.0;
    progress.fraction = (done + progress.fraction) / all;
    if (all > 1 && progress.fraction > 0)
        progress.seconds_left = (seconds_now() - r->totals.start - r->totals.load) * (1 / progress.fraction - 1);
    return job_report_progress(r->batch->job, progress);
}

static bool on_progress(const rutile_progress *progress, void *user) {
    const shot_render *r = user;
    picture_writer_poll(&r->batch->writer);
    announce_device(r->batch, progress->device);
    return report_progress(r, *progress) && r->status == RUTILE_OK;
}

static rutile_status describe_render(shot_render *r, const file_plan *plan, rutile_render_desc *desc) {
    job_state *job = r->batch->job;
    rutile_settings_fill_render(rutile_scene_settings(r->scene), desc);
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

static void plan_overlap(shot_render *r, const rutile_render_desc *desc) {
    bool is_last_frame = r->frame == r->frames.last, is_allowed = may_overlap(r->scene, desc);
    r->overlaps = is_allowed && !(is_last_frame && is_last_shot(r));
    if (!is_allowed) picture_writer_wait(&r->batch->writer);
    if (r->overlaps && is_last_frame) shot_loader_prefetch(&r->batch->loader, r->shot + 1);
}

/* Traces the frame, and then waits for the picture before it. The caller may stop the job on hearing of that picture,
 * or during the wait, and this frame then counts as interrupted. */
static rutile_status trace_beside_writer(shot_render *r, const rutile_render_desc *desc, rutile_picture **picture) {
    render_batch *batch = r->batch;
    job_state *job = batch->job;
    bool follows_pending = batch->writer.order.picture;
    report_progress(r, (rutile_progress){.seconds_left = -1, .device = ""});
    rutile_status status = session_trace(batch->session, r->scene, desc, picture, &job->cause);
    job->progress.device = "";
    picture_writer_wait(&batch->writer);
    return status == RUTILE_OK && follows_pending && !job_report_progress(job, job->progress) ? RUTILE_CANCELLED
                                                                                              : status;
}

/* Succeeds whenever there is a picture, also an unfinished one. */
static rutile_status trace(shot_render *r, const file_plan *plan, rutile_picture **picture) {
    render_batch *batch = r->batch;
    job_state *job = batch->job;
    rutile_render_desc desc = default_render;
    TRY(describe_render(r, plan, &desc));
    batch->is_device_known |= desc.device && strcmp(desc.device, "auto") != 0;
    plan_overlap(r, &desc);
    rutile_status status = trace_beside_writer(r, &desc, picture);
    TRY(r->status);
    batch->is_over = status == RUTILE_CANCELLED || status == RUTILE_NO_DEVICE || status == RUTILE_DEVICE_FAILED;
    /* A failed save hides a cancellation, so the caller is asked again. */
    r->lacks_checkpoint = status == RUTILE_WRITE_FAILED;
    batch->is_over |= r->lacks_checkpoint && !job_report_progress(job, job->progress);
    if (status != RUTILE_CANCELLED) job_check(job, status);
    if (*picture) return RUTILE_OK;
    if (status != RUTILE_CANCELLED) return status;
    return JOB_FAIL(job, status, "interrupted before the first sample; nothing was written");
}

static rutile_status report_picture(const shot_render *r, const file_plan *plan, rutile_picture *picture) {
    render_batch *batch = r->batch;
    TRY(outputs_warn_of_unused(batch->job, plan, picture, r->scene, batch->used, is_last_shot(r)));
    const rutile_stats *stats = rutile_picture_stats(picture);
    announce_device(batch, stats->device);
    report_new_warnings(batch, stats->warnings, stats->warning_count);
    if (batch->is_over)
        job_report(batch->job, RUTILE_MESSAGE_NOTE, "interrupted after %.1f of %u samples", stats->mean_samples,
                   stats->samples);
    return RUTILE_OK;
}

/* An unfinished picture is dropped from a sequence or a batch, where it would pass for a finished one. It is kept if
 * its checkpoint could not be saved, since its samples would otherwise be lost. */
static rutile_status check_unfinished_is_kept(const shot_render *r) {
    job_state *job = r->batch->job;
    if (r->lacks_checkpoint) return RUTILE_OK;
    if (r->frames.first < r->frames.last)
        return JOB_FAIL(job, RUTILE_CANCELLED, "%s: frame %u was not written; go on with --frames %u-%u",
                        shot_title_of(r->shot).text, r->frame, r->frame, r->frames.last);
    if (r->batch->shots.count > 1)
        return JOB_FAIL(job, RUTILE_CANCELLED, "%s: its picture was not written", shot_title_of(r->shot).text);
    job_record_failure(job, RUTILE_CANCELLED, "interrupted");
    return RUTILE_OK;
}

static rutile_status write_picture(shot_render *r, picture_order *order) {
    render_batch *batch = r->batch;
    if (batch->is_over) {
        TRY(check_unfinished_is_kept(r));
        TRY(outputs_rename_partial(batch->job, &order->plan));
    }
    rutile_picture_fill_finish(order->picture, &order->finish);
    order->denoises = !batch->is_over && !r->lacks_checkpoint;
    TRY(picture_writer_start(&batch->writer, order, &r->scene->info, r->overlaps));
    if (!r->overlaps) picture_writer_wait(&batch->writer);
    TRY(r->status);
    if (r->lacks_checkpoint) return RUTILE_WRITE_FAILED;
    return batch->is_over ? RUTILE_CANCELLED : RUTILE_OK;
}

static rutile_status render_frame(shot_render *r) {
    picture_order order = {r->shot, r->frame, .finish = default_finish, .totals = &r->totals, &r->status};
    TRY(file_plan_create(r->batch->job, r->shot, r->frame, &order.plan));
    rutile_status status = trace(r, &order.plan, &order.picture);
    if (status == RUTILE_OK) status = report_picture(r, &order.plan, order.picture);
    if (status == RUTILE_OK) status = write_picture(r, &order);
    rutile_picture_destroy(order.picture);
    file_plan_free(&order.plan);
    return status;
}

/* Finds most faults of the outputs before time is spent on loading. A scene file may yet ask for a sequence, which
 * changes their names, so for one of those only their formats and folders are checked. */
static rutile_status check_outputs_before_loading(job_state *job, const job_shot *shot) {
    frame_range frames = frames_of(job->desc.settings);
    if (frames.first < frames.last) TRY(patterns_check_numbered(job));
    if (frames.first != NO_FRAME || !path_has_ending(shot->input, ".toml"))
        return outputs_check(job, shot, frames.first);
    file_plan plan;
    rutile_status status = file_plan_create(job, shot, NO_FRAME, &plan);
    for (size_t i = 0; i < plan.count && status == RUTILE_OK; i++)
        if (plan.items[i].kind == KIND_PICTURE)
            status = job_check(job, rutile_picture_check_path(plan.items[i].path, &job->cause));
    file_plan_free(&plan);
    return status;
}

static rutile_status load_shot(shot_render *r) {
    render_batch *batch = r->batch;
    job_state *job = batch->job;
    TRY(check_outputs_before_loading(job, r->shot));
    TRY(shot_loader_open(&batch->loader, r->shot, &r->totals.load));
    r->totals.start = seconds_now() - r->totals.load;
    r->scene = batch->loader.scene;
    const rutile_scene_info *info = &r->scene->info;
    report_new_warnings(batch, info->warnings, info->warning_count);
    for (uint32_t i = 0; i < info->file_count; i++)
        TRY(job_check(job, guard_add_input(&job->guard, info->files[i], &job->cause)));
    r->frames = frames_of(rutile_scene_settings(r->scene));
    if (r->frames.first < r->frames.last) TRY(patterns_check_numbered(job));
    for (uint64_t frame = r->frames.first; frame <= r->frames.last; frame++)
        TRY(outputs_check(job, r->shot, (uint32_t)frame));
    return RUTILE_OK;
}

static rutile_status render_shot(shot_render *r) {
    render_batch *batch = r->batch;
    TRY(load_shot(r));
    if (!batch->session && (batch->shots.count > 1 || r->frames.first < r->frames.last))
        TRY(job_check(batch->job, rutile_session_create(&batch->session, &batch->job->cause)));
    r->totals.load = seconds_now() - r->totals.start;
    for (uint64_t frame = r->frames.first; frame <= r->frames.last; frame++) {
        r->frame = (uint32_t)frame;
        TRY(render_frame(r));
    }
    return RUTILE_OK;
}

static void report_failed_shots(const render_batch *batch, const shot_render *renders) {
    size_t count = batch->shots.count, failed = 0;
    for (size_t i = 0; i < count; i++) failed += renders[i].status != RUTILE_OK;
    if (failed > 0) job_report(batch->job, RUTILE_MESSAGE_ERROR, "%zu of %zu inputs failed:", failed, count);
    for (size_t i = 0; i < count; i++)
        if (renders[i].status != RUTILE_OK)
            job_report(batch->job, RUTILE_MESSAGE_NOTE, "  %s", shot_title_of(renders[i].shot).text);
}

static rutile_status render_shots(render_batch *batch) {
    job_state *job = batch->job;
    TRY(batch_plan(job, &batch->shots));
    TRY(job_check(job, rutile_settings_create(&batch->used, &job->cause)));
    shot_render *renders = array_zeroed(batch->shots.count, sizeof *renders);
    if (!renders) return JOB_FAIL_MEMORY(job);
    for (size_t i = 0; i < batch->shots.count && !batch->is_over; i++) {
        renders[i] = (shot_render){.batch = batch, .shot = &batch->shots.items[i]};
        rutile_status status = render_shot(&renders[i]);
        if (status != RUTILE_OK) renders[i].status = status;
    }
    picture_writer_wait(&batch->writer);
    if (batch->shots.count > 1 && !batch->is_over) report_failed_shots(batch, renders);
    for (size_t i = 0; i < batch->shots.count; i++) stats_free(&renders[i].totals);
    free(renders);
    return job->outcome.status;
}

rutile_status job_render(job_state *job) {
    render_batch batch = {.job = job, .session = job->desc.session, .loader.job = job, .writer.job = job};
    rutile_status status = render_shots(&batch);
    shot_loader_close(&batch.loader);
    rutile_settings_destroy(batch.used);
    free(batch.shots.items);
    tdestroy(batch.warnings, free);
    if (!job->desc.session) rutile_session_destroy(batch.session);
    return status;
}
