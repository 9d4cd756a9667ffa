/* What the jobs that measure stones share. */
#ifndef JOB_GAUGE_JOB_H
#define JOB_GAUGE_JOB_H

#include "job/outputs.h"
#include "job/shots.h"

/* Completes `gauge` from the job's, with the device, threads, seed and bounces of its settings, and its progress. */
rutile_status gauge_job_describe(job_state *job, rutile_gauge_desc *gauge);

/* Writes the chart to each output. A failed write does not stop the others. */
rutile_status gauge_job_write(job_state *job, const job_shot *shot, file_encoder *encode, const void *chart);

/* The title of an opened cut; or else the file's name. It lasts as long as the scene and the path. */
const char *gauge_job_title(const rutile_scene *scene, const char *path);

/* Reports the scene's warnings, with those of options that had no effect. */
rutile_status gauge_job_report_warnings(job_state *job, rutile_scene *scene);

#endif
