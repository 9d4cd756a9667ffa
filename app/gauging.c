#include "gauging.h"

#include "base/os/clock.h"
#include "base/process/signals.h"
#include "model.h"
#include "numbers.h"
#include "outputs.h"
#include "patterns.h"
#include "progress.h"
#include "stats.h"

#include <math.h>
#include <string.h>

#define MAX_HEAD_SHADOW 90
#define LEAST_ERROR 1e-4

static bool on_progress(const rutile_progress *progress, void *user) {
    (void)user;
    progress_draw(progress);
    return !interrupt_came();
}

/* A scene file's [render] is for its picture, so only the flags count. */
static exit_status read_flags(const request *asked, rutile_gauge_desc *desc) {
    const char *bounces = rutile_settings_get(asked->settings, "bounces");
    if (bounces && strchr(bounces, ',')) return FAIL(EXIT_BAD_INPUT, "--bounces '%s': expected one number", bounces);
    rutile_render_desc render = rutile_render_defaults();
    rutile_settings_fill_render(asked->settings, &render);
    desc->device = render.device;
    desc->threads = render.threads;
    desc->seed = render.seed;
    if (bounces) desc->bounces = render.inner_bounces;
    desc->progress = on_progress;
    TRY(read_number("--head-shadow", asked->head_shadow, 0, MAX_HEAD_SHADOW, &desc->head_shadow));
    return read_number("--error", asked->error, LEAST_ERROR, 1, &desc->error);
}

static exit_status gauge_scene(const request *asked, rutile_scene *scene, const rutile_gauge_desc *desc, double start,
                               rutile_gauging **gauging) {
    const rutile_scene_info *info;
    rutile_scene_warn_of_unused(scene);
    TRY(model_describe(scene, &info));
    stats_totals totals = {.start = start, .load = seconds_now() - start};
    rutile_error error;
    interrupt_catch();
    rutile_status status = rutile_gauge(scene, desc, gauging, &error);
    progress_erase();
    if (status == RUTILE_CANCELLED) return FAIL(EXIT_FAILED, "interrupted; nothing was written");
    TRY(checked(status, &error));
    const rutile_stats *stats = rutile_gauging_stats(*gauging);
    report_warnings(stats->warnings, stats->warning_count);
    stats_add(&totals, stats, 0);
    exit_status written = asked->stats ? stats_write(asked->stats, info, stats, &totals) : EXIT_DONE;
    stats_free(&totals);
    return written;
}

static exit_status gauge_input(const request *asked, const rutile_gauge_desc *desc, rutile_gauging **gauging) {
    double start = seconds_now();
    rutile_scene *scene = NULL;
    exit_status status = model_load(asked, &scene);
    if (status == EXIT_DONE) status = gauge_scene(asked, scene, desc, start, gauging);
    rutile_scene_destroy(scene);
    return status;
}

/* The figures of all gems share an output, but not their statistics. */
static exit_status check_names_of_several(const request *asked) {
    for (size_t i = 0; i < asked->output_count; i++)
        if (strstr(asked->outputs[i].path, "{gem}"))
            return FAIL(EXIT_BAD_INPUT, "%s: one file holds all the gems, so its name cannot have {gem}",
                        asked->outputs[i].path);
    if (!asked->stats || strstr(asked->stats, "{gem}")) return EXIT_DONE;
    return FAIL(EXIT_BAD_INPUT, "%s: with several gems, statistics need {gem} in their name", asked->stats);
}

static exit_status check_outputs(const request *asked, const gem_list *gems) {
    output_guard guard = outputs_guard(asked);
    exit_status status = EXIT_DONE;
    for (uint32_t i = 0; i < gems->count && status == EXIT_DONE; i++) {
        request one = *asked;
        one.gem = gems->names[i];
        if (i > 0) one.output_count = 0; /* the gems share them */
        request filled = patterns_fill_named(&one, NO_FRAME);
        status = outputs_check(&guard, &filled, KIND_CURVES, one.gem, NO_FRAME);
        patterns_free(&filled);
    }
    guard_free(&guard);
    return status;
}

exit_status gauging_run(const request *asked, rutile_gauge_desc desc, uint32_t averaged, gauged_gems *found) {
    *found = (gauged_gems){0};
    TRY(gems_read(asked, &found->gems));
    if (found->gems.count > 1) TRY(check_names_of_several(asked));
    TRY(read_flags(asked, &desc));
    TRY(check_outputs(asked, &found->gems));
    desc.error = fminf(desc.error * sqrtf((float)averaged), 1);
    for (uint32_t i = 0; i < found->gems.count; i++) {
        request one = *asked;
        TRY(gems_take(&one, found->gems.names[i]));
        request filled = patterns_fill_named(&one, NO_FRAME);
        exit_status status = gauge_input(&filled, &desc, &found->gaugings[i]);
        patterns_free(&filled);
        TRY(status);
    }
    return EXIT_DONE;
}

void gauged_gems_free(gauged_gems *found) {
    for (uint32_t i = 0; i < found->gems.count; i++) rutile_gauging_destroy(found->gaugings[i]);
    gems_free(&found->gems);
}
