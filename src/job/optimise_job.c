/* RUTILE_JOB_OPTIMISE: searches for a better cut, checks it with fresh samples, and writes it and the map. */
#include "base/file.h"
#include "formats/cut/cuts.h"
#include "gem/optimise/variables.h"
#include "job/cut_outputs.h"
#include "job/gauge_job.h"
#include "render/render.h"
#include "scene/checks.h"
#include "scene/descs.h"
#include "settings/defaults.h"

#include <stdlib.h>

typedef struct optimise_run {
    job_state *job;
    rutile_optimise_desc desc;
    cut_source source;
    rutile_scene *scene; /* the input as `gem metrics` opens it, which gives the material */
    rutile_session session;
    cut_gauge gauge;
    objective wanted;
    search_result found;
    hand_metrics metrics[2];
    rutile_scored_cut before, after;
    rutile_optimum optimum;
} optimise_run;

static rutile_status check_desc(optimise_run *run) {
    job_state *job = run->job;
    TRY(job_check(job, desc_complete(job->desc.optimise, &run->desc, sizeof run->desc, &job->cause)));
    TRY(job_check(job, check_range("time_limit", run->desc.time_limit, 0, 1e6f, &job->cause)));
    if (job->desc.stats) return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "a search has no statistics of one picture");
    if (run->desc.map && !path_has_ending(run->desc.map, ".svg"))
        return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "%s: a map's file must end in .svg", run->desc.map);
    TRY(gauge_job_describe(job, &run->gauge.desc));
    return job_check(job, gauge_check_without_views(&run->gauge.desc, &job->cause));
}

/* The opened scene has the cut too, unless the job has proportions for it, or its input is no cut. */
static rutile_status open_input(optimise_run *run) {
    job_state *job = run->job;
    bool is_plain_cut = job->desc.proportion_count == 0 && formats_is_cut(job->desc.inputs[0]);
    TRY((is_plain_cut ? cut_source_start : cut_source_open)(job, &run->source));
    TRY(shot_open(job, &run->source.shot, &run->scene));
    job_report_warnings(job, (const char *const *)run->scene->warnings.items, (uint32_t)run->scene->warnings.count);
    return RUTILE_OK;
}

static rutile_status find_stone(optimise_run *run) {
    job_state *job = run->job;
    TRY(run->desc.stone ? cut_source_start(job, &run->source) : open_input(run));
    const rutile_scene *scene = run->desc.stone ?: run->scene;
    rutile_stone_info stone;
    if (!scene_get_stone(scene, 0, &stone) || !stone.gem)
        return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "%s: there is no gem to measure", run->source.input.path);
    if (!run->source.cut) run->source.cut = cut_share(stone.cut);
    run->gauge.material = scene_material(scene, scene_stone_material(scene, 0));
    run->gauge.gem = stone.gem;
    run->gauge.width = stone.width;
    if (!run->desc.stone) return RUTILE_OK;
    run->source.gem = stone.gem;
    run->source.width = stone.width;
    return RUTILE_OK;
}

static rutile_status score(optimise_run *run, const rutile_cut *cut, hand_metrics *metrics, rutile_scored_cut *scored) {
    TRY(job_check(run->job, cut_gauge_measure(&run->gauge, cut, metrics, &run->job->cause)));
    *scored = (rutile_scored_cut){.cut = cut,
                                  .crown_angle = side_angle(cut, CUT_CROWN),
                                  .pavilion_angle = side_angle(cut, CUT_PAVILION),
                                  .metrics = metrics->of,
                                  .tilt = metrics->tilt,
                                  .goal = objective_goal(&run->wanted, cut, metrics),
                                  .yield = cut_yield(cut, run->source.cut),
                                  .proportion_count = cut->builtin ? cut->builtin->proportion_count : 0,
                                  .proportions = cut->proportions};
    return RUTILE_OK;
}

/* The start stays, unless the fresh samples confirm a gain or it is outside the limits. They cannot be interrupted. */
static rutile_status check_winner(optimise_run *run) {
    job_state *job = run->job;
    const rutile_cut *start = run->source.cut, *best = run->found.best;
    run->gauge.desc.progress = NULL;
    TRY(score(run, start, &run->metrics[0], &run->before));
    if (best) TRY(score(run, best, &run->metrics[1], &run->after));
    bool start_is_allowed = objective_allows(&run->wanted, start, &run->metrics[0]);
    if (best && (!start_is_allowed || run->after.goal.value > run->before.goal.value)) return RUTILE_OK;
    if (!start_is_allowed)
        return JOB_FAIL(job, job->is_stopped ? RUTILE_CANCELLED : RUTILE_BAD_ARGUMENT,
                        "the search was stopped before it found a cut within the limits; nothing was written");
    job_report(job, RUTILE_MESSAGE_NOTE, "no better cut was found, so it stays as it is");
    run->after = run->before;
    return RUTILE_OK;
}

static rutile_status write_files(optimise_run *run) {
    const cut_source *source = &run->source;
    goal_chart map = {gauge_job_title(run->desc.stone ?: run->scene, source->input.path),
                      source->gem && source->gem->name ? source->gem->name : "", &run->wanted, &run->found.map,
                      &run->optimum};
    return cut_outputs_write(run->job, source, run->after.cut, &map);
}

static rutile_status optimise(optimise_run *run) {
    job_state *job = run->job;
    TRY(check_desc(run));
    TRY(find_stone(run));
    TRY(job_check(job, objective_create(run->source.cut, run->gauge.gem, &run->desc, &run->wanted, &job->cause)));
    TRY(cut_outputs_prepare(job, &run->source));
    job_report_progress(job, (rutile_progress){.seconds_left = -1, .device = ""});
    rutile_status status = search_for_optimum(&run->gauge, &run->wanted, &run->desc, &run->found, &job->cause);
    if (status != RUTILE_CANCELLED) TRY(job_check(job, error_at(&job->cause, status, "%s", run->source.input.path)));
    if (run->found.ran_out_of_time) job_report(job, RUTILE_MESSAGE_NOTE, "the time ran out; this is the best so far");
    TRY(check_winner(run));
    status = write_files(run);
    if (job->desc.on_optimum) job->desc.on_optimum(&run->optimum, job->desc.user);
    return status == RUTILE_OK && job->is_stopped
               ? JOB_FAIL(job, RUTILE_CANCELLED, "interrupted; this is the best so far")
               : status;
}

rutile_status job_optimise(job_state *job) {
    optimise_run *run = malloc(sizeof *run);
    if (!run) return JOB_FAIL_MEMORY(job);
    *run = (optimise_run){.job = job,
                          .desc = default_optimise,
                          .session = {.is_persistent = true},
                          .gauge = {.session = &run->session, .desc = default_gauge},
                          .found = {.statistics = &run->optimum},
                          .optimum = {.before = &run->before, .after = &run->after}};
    rutile_status status = optimise(run);
    cut_destroy(run->found.best);
    free(run->wanted.limits.items);
    session_close(&run->session);
    rutile_scene_destroy(run->scene);
    cut_source_close(&run->source);
    free(run);
    return status;
}
