/* The curves as a table, quoted as in RFC 4180. */
#include "job/curves.h"
#include "job/quoting.h"

static void write_rows(const rutile_curves *figures, uint32_t gem, FILE *file) {
    for (uint32_t view = 0; view < figures->azimuth_count * figures->tilt_count; view++) {
        write_csv_text(figures->design, file);
        fputc(',', file);
        write_csv_text(figures->gems[gem].name, file);
        fprintf(file, ",%g,%g", figures->views[view].azimuth, figures->views[view].tilt);
        for (uint32_t metric = 0; rutile_metric_name(metric); metric++) {
            rutile_figure figure = rutile_gauging_figure(figures->gems[gem].gauging, view, (rutile_metric)metric);
            fprintf(file, ",%.6f,%.6f", figure.value, figure.standard_error);
        }
        fputc('\n', file);
    }
}

void curves_write_csv(const rutile_curves *figures, FILE *file) {
    fputs(CSV_FIRST_COLUMNS, file);
    for (uint32_t metric = 0; rutile_metric_name(metric); metric++)
        fprintf(file, ",%s,%s_error", rutile_metric_name(metric), rutile_metric_name(metric));
    fputc('\n', file);
    for (uint32_t gem = 0; gem < figures->gem_count; gem++) write_rows(figures, gem, file);
}
