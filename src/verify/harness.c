#include "verify/harness.h"

#include "base/error.h"
#include "base/nearest.h"
#include "base/threads.h"
#include "scene/checks.h"
#include "verify/pictures.h"
#include "verify/selftests.h"
#include "verify/statistics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Three ranges of the most must fit among a pixel's samples. */
enum { USUAL_SAMPLES = 1024, MOST_SAMPLES = 65536 };

/* The CPU runs no other code than its reference does in these. */
static bool needs_gpu(check_group group) {
    return group == GROUP_layout || group == GROUP_random || group == GROUP_wavefront || group == GROUP_elementary ||
           group == GROUP_functions || group == GROUP_intersections;
}

static rutile_status want_group(verify_run *run, const char *name, rutile_error *error) {
    nearest_name nearest = {.wanted = name};
    for (int group = 0; group < GROUP_COUNT; group++) {
        nearest_offer(&nearest, group_names[group]);
        if (strcmp(name, group_names[group]) != 0) continue;
        if (needs_gpu(group) && !run->subject->is_gpu)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "the group %s needs a GPU", name);
        run->wants[group] = true;
        return RUTILE_OK;
    }
    return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no group \"%s\"; the nearest is %s", name, nearest.name);
}

static rutile_status choose_groups(verify_run *run, const char *only, rutile_error *error) {
    for (int group = 0; !only && group < GROUP_COUNT; group++)
        run->wants[group] = run->subject->is_gpu || !needs_gpu(group);
    for (const char *rest = only; rest; rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, ","), rest);
        TRY(want_group(run, name, error));
    }
    return RUTILE_OK;
}

typedef struct lane_work {
    const verify_run *run;
    picture_plan *plan;
    findings *found;
    rutile_error *problems; /* one for each lane */
} lane_work;

/* The first is that of the selftests, and only it adds to the findings. */
static void run_lane(void *context, size_t lane) {
    const lane_work *work = context;
    rutile_error *error = &work->problems[lane];
    error->status =
        lane == 0 ? selftests_run(work->run, work->found, error)
                  : takes_trace_lane(work->run, work->plan->takes.items, work->plan->takes.count, lane - 1, error);
}

static rutile_status run_checks(const verify_run *run, picture_plan *plan, findings *found, rutile_error *error) {
    TRY(pictures_plan(run, plan, error));
    size_t lanes = 1 + takes_assign_lanes(plan->takes.items, plan->takes.count);
    lane_work work = {run, plan, found, array_zeroed(lanes, sizeof *work.problems)};
    if (!work.problems) return FAIL_MEMORY(error);
    parallel_for(run->threads, lanes, run_lane, &work);
    for (size_t lane = 0; lane < lanes && !found->verdict.problem; lane++)
        if (work.problems[lane].status != RUTILE_OK)
            found->verdict.problem = findings_text(found, "%s", work.problems[lane].message);
    free(work.problems);
    return pictures_judge(plan, found, error);
}

static bool group_passed(const findings *found, const char *name) {
    bool passed = true;
    for (size_t i = 0; i < found->ulps.count; i++)
        passed &= found->ulps.items[i].passed || found->ulps.items[i].group != name;
    for (size_t i = 0; i < found->images.count; i++)
        passed &= found->images.items[i].passed || found->images.items[i].group != name;
    return passed;
}

static rutile_status give_verdict(const verify_run *run, findings *found, rutile_error *error) {
    rutile_verdict *verdict = &found->verdict;
    verdict->passed = !verdict->problem;
    for (int group = 0; group < GROUP_COUNT; group++) {
        rutile_group_result result = {group_names[group], group_passed(found, group_names[group])};
        if (run->wants[group] && !ARRAY_PUSH(found->groups, result)) return FAIL_MEMORY(error);
        verdict->passed &= result.passed;
    }
    verdict->device = findings_text(found, "%s", run->subject->id);
    verdict->is_exact = run->subject->is_exact;
    verdict->groups = found->groups.items;
    verdict->group_count = (uint32_t)found->groups.count;
    verdict->ulps = found->ulps.items;
    verdict->ulp_count = (uint32_t)found->ulps.count;
    verdict->images = found->images.items;
    verdict->image_count = (uint32_t)found->images.count;
    return RUTILE_OK;
}

rutile_status verify_subject(const subject *s, const rutile_verify_desc *desc, findings *found, rutile_error *error) {
    TRY(check_range("samples", (float)desc->samples, 0, MOST_SAMPLES, error));
    TRY(check_range("threads", (float)desc->threads, 0, RUTILE_MAX_THREADS, error));
    uint32_t samples = desc->samples > 0 ? (desc->samples + BATCHES - 1) / BATCHES * BATCHES : USUAL_SAMPLES;
    verify_run run = {.subject = s, .seed = desc->seed, .samples = samples, .threads = thread_count(desc->threads)};
    TRY(choose_groups(&run, desc->only, error));
    picture_plan *plan = array_zeroed(1, sizeof *plan);
    if (!plan) return FAIL_MEMORY(error);
    rutile_status status = run_checks(&run, plan, found, error);
    picture_plan_free(plan);
    free(plan);
    return status == RUTILE_OK ? give_verdict(&run, found, error) : status;
}

static rutile_status name_device(const char *id, findings *found, rutile_error *error) {
    rutile_device_list list = {0};
    rutile_status status = device_list_fill(&list, error);
    found->verdict.name = "";
    for (size_t i = 0; status == RUTILE_OK && i < list.entries.count; i++) {
        const rutile_device_info *info = &list.entries.items[i].info;
        if (strcmp(info->id, id) != 0) continue;
        found->verdict.name = findings_text(found, "%s", info->name);
        found->verdict.is_software = info->is_software;
    }
    free(list.entries.items);
    return status;
}

rutile_status verify_device(const rutile_verify_desc *desc, findings *found, rutile_error *error) {
    subject s;
    TRY(subject_find(desc->device, &s, error));
    TRY(name_device(s.id, found, error));
    return verify_subject(&s, desc, found, error);
}

void findings_free(findings *found) {
    free(found->groups.items);
    free(found->ulps.items);
    free(found->images.items);
    arena_free(&found->texts);
    *found = (findings){0};
}
