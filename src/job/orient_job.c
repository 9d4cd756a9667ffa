/* RUTILE_JOB_ORIENT: charts one cut's face-up colour against the direction of its crystal's axes. */
#include "formats/cut/cuts.h"
#include "gem/orientations.h"
#include "job/curves.h"
#include "job/gauge_job.h"
#include "job/outputs.h"
#include "scene/scene.h"
#include "settings/defaults.h"

#include <string.h>

static rutile_status check_job(job_state *job, job_input *input, const job_shot *shot) {
    const rutile_job_desc *desc = &job->desc;
    if (strpbrk(input->path, "./") && !formats_is_design(input->path))
        return JOB_FAIL(job, RUTILE_BAD_ARGUMENT,
                        "%s: expected a built-in cut, or a design that ends in " DESIGN_ENDINGS, input->path);
    if (desc->stats) return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "a chart of orientations has no statistics");
    TRY(job_check(job, input_read_lists(input, desc->settings, &job->cause)));
    for (int list = 0; list < LIST_COUNT; list++)
        if (input->lists[list].is_several)
            return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "--%s: a chart of orientations cannot have several %s",
                            list_options[list].name, list_options[list].plural);
    for (uint32_t i = 0; i < desc->output_count; i++)
        TRY(job_check(job, curves_check_name(desc->outputs[i].path, &job->cause)));
    TRY(job_check(job, guard_add_scene(&job->guard, input->path, &job->cause)));
    return outputs_prepare(job, shot, NO_FRAME);
}

static rutile_status encode_chart(const void *chart, const char *name, void **bytes, size_t *size,
                                  rutile_error *error) {
    return rutile_orientation_chart_encode(chart, name, bytes, size, error);
}

static rutile_status make_chart(job_state *job, const job_shot *shot, rutile_scene *scene,
                                const rutile_gauge_desc *gauge) {
    TRY(gauge_job_report_warnings(job, scene));
    rutile_orientation orientations[MAX_ORIENTATIONS];
    rutile_orientation_chart chart = {.gem = shot_value(shot, LIST_GEM) ?: ""};
    rutile_status status = orientations_trace(scene, gauge, orientations, &chart, &job->cause);
    if (status == RUTILE_CANCELLED) return JOB_FAIL(job, status, "interrupted; nothing was written");
    TRY(job_check(job, status));
    chart.design = gauge_job_title(scene, shot->input->path);
    status = gauge_job_write(job, shot, encode_chart, &chart);
    if (job->desc.on_orientations) job->desc.on_orientations(&chart, job->desc.user);
    return status;
}

rutile_status job_orient(job_state *job) {
    rutile_gauge_desc gauge = default_gauge;
    TRY(gauge_job_describe(job, &gauge));
    job_input input = {.path = job->desc.inputs[0]};
    job_shot shot = {.input = &input};
    rutile_scene *scene = NULL;
    rutile_status status = check_job(job, &input, &shot);
    if (status == RUTILE_OK) status = shot_open(job, &shot, &scene);
    if (status == RUTILE_OK) status = make_chart(job, &shot, scene, &gauge);
    rutile_scene_destroy(scene);
    input_free_lists(&input);
    return status;
}
