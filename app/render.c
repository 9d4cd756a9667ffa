/* rutile render */
#include "base/array.h"
#include "base/os/clock.h"
#include "base/process/signals.h"
#include "batch.h"
#include "commands.h"
#include "model.h"
#include "outputs.h"
#include "paths.h"
#include "patterns.h"
#include "progress.h"
#include "stats.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* What lasts from one input to the next. */
typedef struct render_batch {
    rutile_session *session; /* NULL while one picture is all */
    output_guard *guard;
    void *warnings;        /* a tree of those that were reported */
    rutile_settings *used; /* the flags that had an effect on some input */
    bool has_several, is_last, device_known, is_over;
} render_batch;

/* What an input has made so far, so that one place frees it. */
typedef struct render_run {
    render_batch *batch;
    const request *item;
    rutile_scene *scene;
    const rutile_scene_info *info;
    rutile_picture *picture;
    uint32_t first, last, frame;
    rutile_meter_reading reading; /* of the sequence */
    stats_totals totals;
    bool lacks_checkpoint; /* its last save failed */
} render_run;

static void announce_device(render_batch *batch, const char *device) {
    if (batch->device_known) return;
    batch->device_known = true;
    report("rendering on %s", device);
}

static int by_text(const void *a, const void *b) { return strcmp(a, b); }

static void warn_once(render_batch *batch, const rutile_stats *stats) {
    for (uint32_t i = 0; i < stats->warning_count; i++) {
        if (tfind(stats->warnings[i], &batch->warnings, by_text)) continue;
        allocated(tsearch(allocated(strdup(stats->warnings[i])), &batch->warnings, by_text));
        report_warnings(stats->warnings + i, 1);
    }
}

/* It is remembered, so that warn_once does not repeat it. */
static void on_warning(const char *message, void *user) {
    const render_run *run = user;
    if (!tfind(message, &run->batch->warnings, by_text))
        allocated(tsearch(allocated(strdup(message)), &run->batch->warnings, by_text));
    progress_erase();
    report_warnings(&message, 1);
}

static bool on_progress(const rutile_progress *progress, void *user) {
    const render_run *run = user;
    announce_device(run->batch, progress->device);
    double done = run->frame - run->first, all = run->last - run->first + 1.0;
    rutile_progress whole = *progress;
    whole.fraction = (done + progress->fraction) / all;
    if (all > 1 && whole.fraction > 0)
        whole.seconds_left = (seconds_now() - run->totals.start - run->totals.load) * (1 / whole.fraction - 1);
    progress_draw(&whole);
    return !interrupt_came();
}

static exit_status trace(const request *asked, render_run *run) {
    render_batch *batch = run->batch;
    rutile_error error;
    rutile_render_desc desc = rutile_render_defaults();
    rutile_settings_fill_render(rutile_scene_settings(run->scene), &desc);
    desc.reading = run->reading;
    if (run->frame != NO_FRAME) TRY(checked(rutile_scene_go_to_frame(run->scene, run->frame, &desc, &error), &error));
    run->reading = desc.reading;
    for (size_t i = 0; i < asked->output_count; i++)
        if (asked->outputs[i].aov != THE_PICTURE) desc.aovs |= 1u << asked->outputs[i].aov;
    TRY(outputs_check_size(asked, &desc));
    desc.shard = asked->shard;
    desc.checkpoint = asked->checkpoint;
    desc.checkpoint_seconds = asked->checkpoint_seconds;
    desc.progress = on_progress;
    desc.on_warning = on_warning;
    desc.user = run;
    batch->device_known |= desc.device && strcmp(desc.device, "auto") != 0;
    interrupt_catch();
    rutile_status status = batch->session
                               ? rutile_session_render(batch->session, run->scene, &desc, &run->picture, &error)
                               : rutile_render(run->scene, &desc, &run->picture, &error);
    progress_erase();
    batch->is_over = status == RUTILE_CANCELLED || status == RUTILE_NO_DEVICE || status == RUTILE_DEVICE_FAILED;
    run->lacks_checkpoint = status == RUTILE_WRITE_FAILED;
    batch->is_over |= run->lacks_checkpoint && interrupt_came();
    exit_status outcome = status == RUTILE_CANCELLED ? EXIT_DONE : checked(status, &error);
    if (!run->picture) TRY(outcome);
    if (!run->picture) return FAIL(EXIT_FAILED, "interrupted before the first sample; nothing was written");

    outputs_warn_of_unused(asked, run->picture, run->scene, batch->used, batch->is_last);
    const rutile_stats *stats = rutile_picture_stats(run->picture);
    announce_device(batch, stats->device);
    warn_once(batch, stats);
    if (batch->is_over) report("interrupted after %.1f of %u samples", stats->mean_samples, stats->samples);
    return EXIT_DONE;
}

/* Among finished pictures, an unfinished one would not be noticed. */
static exit_status check_is_wanted(const request *asked, const render_run *run) {
    if (!run->batch->is_over || run->lacks_checkpoint) return EXIT_DONE;
    if (run->first < run->last)
        return FAIL(EXIT_FAILED, "%s: frame %u was not written; go on with --frames %u-%u", asked->input, run->frame,
                    run->frame, run->last);
    return run->batch->has_several ? FAIL(EXIT_FAILED, "%s: its picture was not written", asked->input) : EXIT_DONE;
}

static exit_status make_picture(request *asked, render_run *run) {
    rutile_picture_destroy(run->picture);
    run->picture = NULL;
    TRY(trace(asked, run));
    TRY(check_is_wanted(asked, run));
    if (run->batch->is_over) outputs_rename_partial(run->batch->guard, asked);
    double traced = seconds_now();
    rutile_finish_desc finish = rutile_finish_defaults();
    rutile_settings_fill_finish(rutile_scene_settings(run->scene), &finish);
    TRY(outputs_write_pictures(asked, run->picture, &finish));
    stats_add(&run->totals, rutile_picture_stats(run->picture), seconds_now() - traced);
    if (asked->stats) TRY(stats_write(asked->stats, run->info, rutile_picture_stats(run->picture), &run->totals));
    if (run->lacks_checkpoint) return EXIT_UNWRITABLE;
    return run->batch->is_over ? EXIT_FAILED : EXIT_DONE;
}

static exit_status check_outputs(request *asked, render_run *run) {
    return outputs_check(run->batch->guard, asked, KIND_PICTURE, run->item, run->frame);
}

/* Until a scene file is loaded, it is not known whether it asks for a sequence, and so what its outputs are called. */
static exit_status check_outputs_early(request *asked, render_run *run) {
    rutile_error error;
    if (run->frame != NO_FRAME || !path_ends_in(asked->input, ".toml")) return check_outputs(asked, run);
    for (size_t i = 0; i < asked->output_count; i++)
        TRY(checked(rutile_picture_check_path(asked->outputs[i].path, &error), &error));
    return EXIT_DONE;
}

static exit_status for_each_frame(const request *asked, render_run *run, exit_status step(request *, render_run *)) {
    if (!rutile_settings_frames(run->scene ? rutile_scene_settings(run->scene) : asked->settings, &run->first,
                                &run->last))
        run->first = run->last = NO_FRAME;
    if (run->first < run->last) TRY(patterns_check_frames(asked));
    for (uint64_t frame = run->first; frame <= (run->scene ? run->last : run->first); frame++) {
        request own = patterns_fill(asked, run->frame = (uint32_t)frame);
        exit_status status = step(&own, run);
        patterns_free(&own);
        TRY(status);
    }
    return EXIT_DONE;
}

static exit_status render_input(const request *asked, render_run *run) {
    rutile_error error;
    run->totals.start = seconds_now();
    TRY(for_each_frame(asked, run, check_outputs_early));
    TRY(model_load(asked, &run->scene));
    TRY(model_describe(run->scene, &run->info));
    for (uint32_t i = 0; i < run->info->file_count; i++) guard_add_input(run->batch->guard, run->info->files[i]);
    TRY(for_each_frame(asked, run, check_outputs));
    if (!run->batch->session && (run->batch->has_several || run->first < run->last))
        TRY(checked(rutile_session_create(&run->batch->session, &error), &error));
    run->totals.load = seconds_now() - run->totals.start;
    return for_each_frame(asked, run, make_picture);
}

exit_status run_render(const request *asked) { return render_in_session(asked, NULL); }

static exit_status render_items(const batch_plan *plan, render_batch *batch) {
    exit_status worst = plan->left_out;
    size_t failures = 0;
    const request **failed = allocated(calloc(plan->count, sizeof(request *)));
    for (request *item = plan->items; item < plan->items + plan->count && !batch->is_over; item++) {
        render_run run = {.batch = batch, .item = item};
        batch->is_last = item + 1 == plan->items + plan->count;
        exit_status status = gems_take(item, item->gem);
        if (status == EXIT_DONE) status = render_input(item, &run);
        rutile_picture_destroy(run.picture);
        rutile_scene_destroy(run.scene);
        stats_free(&run.totals);
        if (status != EXIT_DONE) failed[failures++] = item;
        worst = MAX(worst, status);
    }
    if (batch->has_several && failures > 0 && !batch->is_over) {
        report("error: %zu of %zu inputs failed:", failures, plan->count);
        for (size_t i = 0; i < failures; i++)
            report("  %s%s%s", failed[i]->input, failed[i]->gem ? " in " : "", failed[i]->gem ? failed[i]->gem : "");
    }
    free(failed);
    return worst;
}

exit_status render_in_session(const request *asked, rutile_session *session) {
    batch_plan plan;
    exit_status status = batch_create(asked, &plan);
    render_batch batch = {.session = session, .guard = &plan.guard, .has_several = plan.count > 1};
    rutile_error error;
    if (status == EXIT_DONE) status = checked(rutile_settings_create(&batch.used, &error), &error);
    if (status == EXIT_DONE) status = render_items(&plan, &batch);
    rutile_settings_destroy(batch.used);
    batch_free(&plan);
    tdestroy(batch.warnings, free);
    if (!session) rutile_session_destroy(batch.session);
    return status;
}
