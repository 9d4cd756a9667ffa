/* Runs `rutile verify`: selects the groups, runs selftests and test renders in parallel, and builds the verdict. */
#include "verify/harness.h"

#include "base/error.h"
#include "base/nearest.h"
#include "base/parallel.h"
#include "scene/checks.h"
#include "verify/pictures.h"
#include "verify/selftests.h"
#include "verify/statistics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The reference and both modes use separate ranges of sample indices, so three times MAX_SAMPLES must fit in a
 * pixel. */
enum { DEFAULT_SAMPLES = 1024, MAX_SAMPLES = 65536 };

/* In these groups the CPU would run the same code as its reference, so they are only useful on a GPU. */
static bool needs_gpu(check_group group) {
    return group == GROUP_layout || group == GROUP_random || group == GROUP_wavefront || group == GROUP_elementary ||
           group == GROUP_functions || group == GROUP_intersections;
}

static rutile_status want_group(verify_run *run, const char *name, rutile_error *error) {
    nearest_name nearest = {.wanted = name};
    for (int group = 0; group < GROUP_COUNT; group++) {
        nearest_offer(&nearest, group_names[group]);
        if (strcmp(name, group_names[group]) != 0) continue;
        if (needs_gpu(group) && !run->tested->is_gpu)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "the group %s needs a GPU", name);
        run->wants[group] = true;
        return RUTILE_OK;
    }
    return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no group \"%s\"; the nearest is %s", name, nearest.name);
}

static rutile_status choose_groups(verify_run *run, const char *only, rutile_error *error) {
    for (int group = 0; !only && group < GROUP_COUNT; group++)
        run->wants[group] = run->tested->is_gpu || !needs_gpu(group);
    for (const char *rest = only; rest; rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, ","), rest);
        TRY(want_group(run, name, error));
    }
    return RUTILE_OK;
}

typedef struct task_context {
    const verify_run *run;
    picture_plan *plan;
    verify_report *report;
    rutile_error *problems; /* one for each task */
} task_context;

/* Task 0 runs the selftests, and is the only one that writes to the report. The others run test renders. */
static void run_task(void *context, size_t task) {
    const task_context *work = context;
    rutile_error *error = &work->problems[task];
    error->status = task == 0 ? selftests_run(work->run, work->report, error)
                              : test_renders_run_task(work->run, work->plan->renders.items, work->plan->renders.count,
                                                      task - 1, error);
}

static rutile_status run_checks(const verify_run *run, picture_plan *plan, verify_report *report, rutile_error *error) {
    TRY(pictures_plan(run, plan, error));
    size_t tasks = 1 + test_renders_assign_tasks(plan->renders.items, plan->renders.count);
    task_context work = {run, plan, report, array_zeroed(tasks, sizeof *work.problems)};
    if (!work.problems) return FAIL_MEMORY(error);
    parallel_for(run->threads, tasks, run_task, &work);
    for (size_t task = 0; task < tasks && !report->verdict.problem; task++)
        if (work.problems[task].status != RUTILE_OK)
            report->verdict.problem = report_format(report, "%s", work.problems[task].message);
    free(work.problems);
    return pictures_compare(plan, report, error);
}

static bool group_passed(const verify_report *report, const char *name) {
    bool passed = true;
    for (size_t i = 0; i < report->ulps.count; i++)
        passed &= report->ulps.items[i].passed || report->ulps.items[i].group != name;
    for (size_t i = 0; i < report->images.count; i++)
        passed &= report->images.items[i].passed || report->images.items[i].group != name;
    return passed;
}

static rutile_status give_verdict(const verify_run *run, verify_report *report, rutile_error *error) {
    rutile_verdict *verdict = &report->verdict;
    verdict->passed = !verdict->problem;
    for (int group = 0; group < GROUP_COUNT; group++) {
        rutile_group_result result = {group_names[group], group_passed(report, group_names[group])};
        if (run->wants[group] && !ARRAY_PUSH(report->groups, result)) return FAIL_MEMORY(error);
        verdict->passed &= result.passed;
    }
    verdict->device = report_format(report, "%s", run->tested->id);
    verdict->is_exact = run->tested->is_exact;
    verdict->groups = report->groups.items;
    verdict->group_count = (uint32_t)report->groups.count;
    verdict->ulps = report->ulps.items;
    verdict->ulp_count = (uint32_t)report->ulps.count;
    verdict->images = report->images.items;
    verdict->image_count = (uint32_t)report->images.count;
    return RUTILE_OK;
}

rutile_status verify_tested_device(const tested_device *s, const rutile_verify_desc *desc, verify_report *report,
                                   rutile_error *error) {
    TRY(check_range("samples", (float)desc->samples, 0, MAX_SAMPLES, error));
    TRY(check_range("threads", (float)desc->threads, 0, RUTILE_MAX_THREADS, error));
    uint32_t samples = desc->samples > 0 ? (desc->samples + BATCHES - 1) / BATCHES * BATCHES : DEFAULT_SAMPLES;
    verify_run run = {.tested = s, .seed = desc->seed, .samples = samples, .threads = thread_count(desc->threads)};
    TRY(choose_groups(&run, desc->only, error));
    picture_plan *plan = array_zeroed(1, sizeof *plan);
    if (!plan) return FAIL_MEMORY(error);
    rutile_status status = run_checks(&run, plan, report, error);
    picture_plan_free(plan);
    free(plan);
    return status == RUTILE_OK ? give_verdict(&run, report, error) : status;
}

static rutile_status name_device(const char *id, verify_report *report, rutile_error *error) {
    rutile_device_list list = {0};
    rutile_status status = device_list_fill(&list, error);
    report->verdict.name = "";
    for (size_t i = 0; status == RUTILE_OK && i < list.entries.count; i++) {
        const rutile_device_info *info = &list.entries.items[i].info;
        if (strcmp(info->id, id) != 0) continue;
        report->verdict.name = report_format(report, "%s", info->name);
        report->verdict.is_software = info->is_software;
    }
    free(list.entries.items);
    return status;
}

rutile_status verify_device(const rutile_verify_desc *desc, verify_report *report, rutile_error *error) {
    tested_device s;
    TRY(tested_device_find(desc->device, &s, error));
    TRY(name_device(s.id, report, error));
    return verify_tested_device(&s, desc, report, error);
}

void report_free(verify_report *report) {
    free(report->groups.items);
    free(report->ulps.items);
    free(report->images.items);
    arena_free(&report->texts);
    *report = (verify_report){0};
}
