/* rutile gem metrics */
#include "commands.h"
#include "gauging.h"
#include "json.h"

#define USUAL_ERROR 0.002f

static exit_status read_angle(const char *flag, const char *text, double limit, float *degrees) {
    double value = 0;
    if (text && gauging_scan(text, limit, 1, &value) == 0)
        return FAIL(EXIT_BAD_INPUT, "%s '%s': expected degrees from %g to %g", flag, text, -limit, limit);
    *degrees = (float)value;
    return EXIT_DONE;
}

static json_t *figures_json(const rutile_gauging *gauging) {
    json_t *document = json_object(), *errors = json_object();
    for (uint32_t metric = 0; rutile_metric_name(metric); metric++) {
        rutile_figure figure = rutile_gauging_figure(gauging, 0, (rutile_metric)metric);
        json_object_set_new(document, rutile_metric_name(metric), json_real(figure.value));
        json_object_set_new(errors, rutile_metric_name(metric), json_real(figure.standard_error));
    }
    json_object_set_new(document, "standard_errors", errors);
    return document;
}

static void print_figures(const rutile_gauging *gauging) {
    for (uint32_t metric = 0; rutile_metric_name(metric); metric++) {
        rutile_figure figure = rutile_gauging_figure(gauging, 0, (rutile_metric)metric);
        printf("%-14s %.4f +/- %.4f\n", rutile_metric_name(metric), figure.value, figure.standard_error);
    }
}

exit_status run_gem_metrics(const request *asked) {
    rutile_gauge_view view;
    TRY(read_angle("--tilt", asked->tilts, MAX_TILT, &view.tilt));
    TRY(read_angle("--azimuth", asked->azimuths, MAX_AZIMUTH, &view.azimuth));
    rutile_gauge_desc desc = rutile_gauge_defaults();
    desc.view_count = 1;
    desc.views = &view;
    desc.error = USUAL_ERROR;
    rutile_gauging *gauging;
    exit_status status = gauging_run(asked, desc, &gauging);
    if (status == EXIT_DONE && asked->json)
        json_print(figures_json(gauging));
    else if (status == EXIT_DONE)
        print_figures(gauging);
    rutile_gauging_destroy(gauging);
    return status;
}
