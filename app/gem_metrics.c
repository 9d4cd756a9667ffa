/* rutile gem metrics */
#include "commands.h"
#include "job.h"
#include "json.h"
#include "numbers.h"
#include "progress.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

#define DEFAULT_ERROR 0.002f

/* The default metrics are a mean of views up to this tilt, in degrees. From exactly above, even quartz looks brilliant.
 */
#define MEAN_MAX_TILT 30.0
#define GOLDEN_ANGLE 137.507764
enum { MEAN_VIEWS = 32 };

static void spread_views(rutile_gauge_view views[MEAN_VIEWS]) {
    for (int i = 0; i < MEAN_VIEWS; i++)
        views[i] = (rutile_gauge_view){(float)(MEAN_MAX_TILT * sqrt((i + 0.5) / MEAN_VIEWS)),
                                       (float)fmod(GOLDEN_ANGLE * i, 360)};
}

static rutile_figure mean_figure(const rutile_gauging *gauging, uint32_t views, uint32_t metric) {
    double sum = 0, variance = 0;
    for (uint32_t view = 0; view < views; view++) {
        rutile_figure figure = rutile_gauging_figure(gauging, view, (rutile_metric)metric);
        sum += figure.value;
        variance += figure.standard_error * figure.standard_error;
    }
    return (rutile_figure){sum / views, sqrt(variance) / views};
}

static json_t *figures_json(const rutile_gauging *gauging, uint32_t views) {
    json_t *document = json_object(), *errors = json_object();
    for (uint32_t metric = 0; rutile_metric_name(metric); metric++) {
        rutile_figure figure = mean_figure(gauging, views, metric);
        json_object_set_new(document, rutile_metric_name(metric), json_real(figure.value));
        json_object_set_new(errors, rutile_metric_name(metric), json_real(figure.standard_error));
    }
    json_object_set_new(document, "standard_errors", errors);
    return document;
}

static json_t *gems_json(const rutile_curves *found, uint32_t views) {
    if (found->gem_count == 1) return figures_json(found->gems[0].gauging, views);
    json_t *list = json_array();
    for (uint32_t i = 0; i < found->gem_count; i++) {
        json_t *entry = json_pack("{s:o}", "gem", json_text(found->gems[i].name));
        json_object_update_new(entry, figures_json(found->gems[i].gauging, views));
        json_array_append_new(list, entry);
    }
    return json_pack("{s:o}", "gems", list);
}

static void print_figures(const rutile_curves *found, uint32_t views) {
    for (uint32_t i = 0; found->gem_count > 1 && i < found->gem_count; i++) {
        char *name = text_printable(found->gems[i].name);
        printf("%*s%-*s", i ? 4 : 15, "", i + 1 < found->gem_count ? 17 : 0, name);
        if (i + 1 == found->gem_count) putchar('\n');
        free(name);
    }
    for (uint32_t metric = 0; rutile_metric_name(metric); metric++) {
        printf("%-14s", rutile_metric_name(metric));
        for (uint32_t i = 0; i < found->gem_count; i++) {
            rutile_figure figure = mean_figure(found->gems[i].gauging, views, metric);
            printf("%*s%.4f +/- %.4f", i ? 4 : 1, "", figure.value, figure.standard_error);
        }
        putchar('\n');
    }
}

static void on_curves(const rutile_curves *curves, void *as_json) {
    progress_erase();
    if (*(const bool *)as_json)
        json_print(gems_json(curves, curves->tilt_count));
    else
        print_figures(curves, curves->tilt_count);
}

exit_status run_gem_metrics(const request *asked) {
    rutile_gauge_view views[MEAN_VIEWS] = {0};
    TRY(read_number("--tilt", asked->tilts, -MAX_TILT, MAX_TILT, &views[0].tilt));
    TRY(read_number("--azimuth", asked->azimuths, -MAX_AZIMUTH, MAX_AZIMUTH, &views[0].azimuth));
    rutile_gauge_desc desc = rutile_gauge_defaults();
    desc.view_count = asked->tilts || asked->azimuths ? 1 : MEAN_VIEWS;
    if (desc.view_count > 1) spread_views(views);
    desc.views = views;
    desc.error = DEFAULT_ERROR;
    TRY(job_read_gauge_flags(asked, &desc));
    /* The error that was asked for is that of the mean, so each view may have a larger one. */
    desc.error = fminf(desc.error * sqrtf((float)desc.view_count), 1);
    rutile_job_desc job = job_from_request(asked, RUTILE_JOB_GAUGE);
    job.gauge = &desc;
    job.on_curves = on_curves;
    job.user = &(bool){asked->json};
    return job_run(asked, job);
}
