/* rutile gem tilt */
#include "commands.h"
#include "job.h"
#include "numbers.h"
#include "progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define DEFAULT_TILTS "-90,90"
#define DEFAULT_AZIMUTHS "0,45,90,135"

/* `views` has room for RUTILE_MAX_GAUGE_VIEWS. */
static exit_status list_views(const request *asked, rutile_gauge_view *views, rutile_curves *figures) {
    double tilts[3] = {0, 0, 1}, azimuths[RUTILE_MAX_AZIMUTHS];
    size_t given = scan_numbers(asked->tilts ? asked->tilts : DEFAULT_TILTS, 2 * MAX_TILT, 3, tilts);
    double from = tilts[0], to = tilts[1], step = tilts[2];
    if (given < 2 || from < -MAX_TILT || to < from || to > MAX_TILT || step <= 0)
        return FAIL(EXIT_BAD_INPUT, "--tilts '%s': expected FROM,TO[,STEP] in degrees, rising within %d to %d",
                    asked->tilts, -MAX_TILT, MAX_TILT);
    size_t azimuth_count =
        scan_numbers(asked->azimuths ? asked->azimuths : DEFAULT_AZIMUTHS, MAX_AZIMUTH, RUTILE_MAX_AZIMUTHS, azimuths);
    if (azimuth_count == 0)
        return FAIL(EXIT_BAD_INPUT, "--azimuths '%s': expected up to %u angles from %d to %d, between commas",
                    asked->azimuths, RUTILE_MAX_AZIMUTHS, -MAX_AZIMUTH, MAX_AZIMUTH);
    double tilt_count = floor((to - from) / step + 1e-9) + 1, view_count = tilt_count * (double)azimuth_count;
    if (view_count > RUTILE_MAX_GAUGE_VIEWS)
        return FAIL(EXIT_BAD_INPUT, "--tilts and --azimuths give %g views, beyond the limit of %u", view_count,
                    RUTILE_MAX_GAUGE_VIEWS);
    *figures =
        (rutile_curves){.azimuth_count = (uint32_t)azimuth_count, .tilt_count = (uint32_t)tilt_count, .views = views};
    for (size_t i = 0; i < azimuth_count; i++)
        for (uint32_t j = 0; j < figures->tilt_count; j++) {
            double tilt = from + step * j; /* may miss 0 by rounding */
            *views++ = (rutile_gauge_view){fabs(tilt) < 1e-9 ? 0 : (float)tilt, (float)azimuths[i]};
        }
    return EXIT_DONE;
}

static void print_csv(const rutile_curves *curves, void *user) {
    (void)user;
    void *bytes;
    size_t size = 0;
    rutile_curves_encode(curves, ".csv", &bytes, &size, NULL);
    progress_erase();
    fwrite(allocated(bytes), 1, size, stdout);
    free(bytes);
}

exit_status run_gem_tilt(const request *asked) {
    static rutile_gauge_view views[RUTILE_MAX_GAUGE_VIEWS];
    rutile_curves layout;
    TRY(list_views(asked, views, &layout));
    rutile_gauge_desc gauge = rutile_gauge_defaults();
    gauge.view_count = layout.azimuth_count * layout.tilt_count;
    gauge.views = views;
    TRY(job_read_gauge_flags(asked, &gauge));
    rutile_job_desc job = job_from_request(asked, RUTILE_JOB_GAUGE);
    job.gauge = &gauge;
    job.azimuth_count = layout.azimuth_count;
    if (asked->output_count == 0) job.on_curves = print_csv;
    return job_run(asked, job);
}
