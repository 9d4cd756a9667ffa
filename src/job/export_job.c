/* RUTILE_JOB_EXPORT: writes a cut as designs, models and cutting sheets. */
#include "job/cut_outputs.h"

static rutile_status export_cut(job_state *job, cut_source *source) {
    if (job->desc.output_count == 0) return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "an export needs a file: -o FILE");
    TRY(cut_source_open(job, source));
    TRY(cut_outputs_prepare(job, source));
    return cut_outputs_write(job, source, source->cut, NULL);
}

rutile_status job_export(job_state *job) {
    cut_source source = {0};
    rutile_status status = export_cut(job, &source);
    cut_source_close(&source);
    return status;
}
