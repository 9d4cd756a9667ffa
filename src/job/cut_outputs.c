#include "job/cut_outputs.h"

#include "base/file.h"
#include "formats/cut/cuts.h"
#include "formats/cut/export.h"
#include "job/outputs.h"

#include <stdlib.h>

static rutile_status read_options(job_state *job, cut_source *source) {
    const rutile_settings *settings = job->desc.settings;
    const char *width = rutile_settings_get(settings, "width");
    if (width) (void)rutile_parse_length(width, &source->width); /* the settings have checked it */
    choice_list *gems = &source->input.lists[LIST_GEM];
    const char *gem = rutile_settings_get(settings, "gem");
    if (!gem) return RUTILE_OK;
    TRY(job_check(job, list_split(LIST_GEM, gem, gems, &job->cause)));
    if (gems->is_several) return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "--gem '%s': a cut is made for one gem", gem);
    return job_check(job, rutile_gem_find(gems->items.items[0], &source->gem, &job->cause));
}

rutile_status cut_source_start(job_state *job, cut_source *source) {
    const rutile_job_desc *desc = &job->desc;
    *source = (cut_source){.input = {.path = desc->inputs[0]}, .shot = {.input = &source->input}};
    if (desc->input_count > 1) return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "this job takes one cut, not several");
    return read_options(job, source);
}

rutile_status cut_source_open(job_state *job, cut_source *source) {
    const rutile_job_desc *desc = &job->desc;
    TRY(cut_source_start(job, source));
    return job_check(
        job, formats_open_cut(desc->inputs[0], desc->proportions, desc->proportion_count, &source->cut, &job->cause));
}

void cut_source_close(cut_source *source) {
    cut_destroy(source->cut);
    input_free_lists(&source->input);
}

rutile_status cut_outputs_prepare(job_state *job, const cut_source *source) {
    for (uint32_t i = 0; i < job->desc.output_count; i++) {
        const rutile_output *output = &job->desc.outputs[i];
        if (output->aov) return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "%s: a cut has no AOVs", output->path);
        TRY(job_check(job, export_check_name(output->path, &job->cause)));
        if (!source->gem && strstr(output->path, "{gem}"))
            return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "%s: {gem} needs --gem", output->path);
    }
    if (!source->cut->builtin) TRY(job_check(job, guard_add_input(&job->guard, source->input.path, &job->cause)));
    return outputs_prepare(job, &source->shot, NO_FRAME);
}

static rutile_status write_cut(job_state *job, const cut_source *source, const rutile_cut *cut, const char *path) {
    void *bytes;
    size_t size;
    warning_list warnings = {0};
    cut_export what = {cut, source->width, source->gem, &warnings};
    rutile_status status = export_encode(what, path, &bytes, &size, &job->cause);
    if (status == RUTILE_OK && export_drops_cleft(what.cut, path))
        job_report(
            job, RUTILE_MESSAGE_WARNING,
            "%s: this format cannot hold a cleft, so it has the convex stone and a note to cut the cleft by hand",
            path);
    for (size_t i = 0; i < warnings.count; i++)
        job_report(job, RUTILE_MESSAGE_WARNING, "%s: %s", path, warnings.items[i]);
    warnings_free(&warnings);
    if (status == RUTILE_OK) status = file_replace(path, bytes, size, &job->cause);
    free(bytes);
    return outputs_report_write(job, path, status);
}

rutile_status cut_outputs_write(job_state *job, const cut_source *source, const rutile_cut *cut,
                                const goal_chart *map) {
    file_plan plan;
    TRY(file_plan_create(job, &source->shot, NO_FRAME, &plan));
    rutile_status status = (job->is_stopped ? outputs_rename_partial : outputs_avoid_new_files)(job, &plan);
    rutile_status outcome = status;
    for (size_t i = 0; status == RUTILE_OK && i < plan.count; i++) {
        const planned_file *file = &plan.items[i];
        if (file->kind == KIND_CUT)
            outcome = write_cut(job, source, cut, file->path) ?: outcome;
        else if (map)
            outcome = outputs_write_file(job, goal_map_encode, map, file->path) ?: outcome;
    }
    file_plan_free(&plan);
    return outcome;
}
