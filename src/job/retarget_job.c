/* RUTILE_JOB_RETARGET: gives a cut new main angles, and writes it. */
#include "job/cut_outputs.h"
#include "scene/cut/retarget.h"

#include <math.h>

#define PLAN_TOLERANCE 1e-4 /* of the width */

static void warn_of_changes(job_state *job, const cut_source *source, const rutile_cut *made) {
    const rutile_cut_info *before = &source->cut->info, *after = &made->info;
    double change = fmax(fabs(after->size[0] - before->size[0]), fabs(after->size[1] - before->size[1]));
    if (change > PLAN_TOLERANCE * before->width || after->facet_count != before->facet_count)
        job_report(job, RUTILE_MESSAGE_WARNING,
                   "%s: its outline changes, since its crown meets its pavilion along an edge that is not level",
                   source->input.path);
    if (!source->gem) return;
    double critical = rutile_gem_critical_angle(source->gem), flattest = critical;
    for (const rutile_tier *tier = after->tiers; tier < after->tiers + after->tier_count; tier++)
        if (tier->side == RUTILE_SIDE_PAVILION && tier->angle != 0) flattest = fmin(flattest, -tier->angle);
    if (flattest < critical)
        job_report(job, RUTILE_MESSAGE_WARNING,
                   "a pavilion tier of %.2f degrees windows in %s, whose critical angle is %.2f", flattest,
                   source->gem->name, critical);
}

static rutile_status retarget(job_state *job, cut_source *source, rutile_cut **made) {
    const rutile_job_desc *desc = &job->desc;
    TRY(cut_source_open(job, source));
    if (!source->gem && desc->crown_angle == 0 && desc->pavilion_angle == 0)
        return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "retargeting needs --gem, --crown or --pavilion");
    rutile_status status =
        cut_retarget(source->cut, source->gem, desc->crown_angle, desc->pavilion_angle, made, &job->cause);
    if (status != RUTILE_OK) return JOB_FAIL(job, status, "%s: %s", source->input.path, job->cause.message);
    TRY(cut_outputs_prepare(job, source));
    warn_of_changes(job, source, *made);
    if (desc->on_retargeted) desc->on_retargeted(source->cut, *made, desc->user);
    return cut_outputs_write(job, source, *made, NULL);
}

rutile_status job_retarget(job_state *job) {
    cut_source source = {0};
    rutile_cut *made = NULL;
    rutile_status status = retarget(job, &source, &made);
    cut_destroy(made);
    cut_source_close(&source);
    return status;
}
