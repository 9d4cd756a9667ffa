/* rutile merge */
#include "base/os/clock.h"
#include "commands.h"
#include "numbers.h"
#include "outputs.h"
#include "patterns.h"
#include "stats.h"

#include <stdlib.h>

static exit_status write_outputs(const request *asked, rutile_picture *picture, stats_totals *totals) {
    outputs_warn_of_unused(asked, picture, NULL, NULL, true);
    const rutile_stats *stats = rutile_picture_stats(picture);
    report_warnings(stats->warnings, stats->warning_count);
    double merged = seconds_now();
    rutile_finish_desc finish = rutile_finish_defaults();
    rutile_picture_fill_finish(picture, &finish);
    TRY(outputs_write_pictures(asked, picture, &finish));
    stats_add(totals, stats, seconds_now() - merged);
    return asked->stats ? stats_write(asked->stats, &(rutile_scene_info){0}, stats, totals) : EXIT_DONE;
}

static exit_status merge_frame(const request *asked, const char *const *films, stats_totals *totals) {
    uint32_t count = (uint32_t)asked->input_count;
    rutile_error error;
    rutile_picture *picture;
    double start = seconds_now();
    uint32_t shard = 0;
    TRY(read_count("--finish-from", asked->finish_from, 0, RUTILE_MAX_SIDE - 1, &shard));
    TRY(checked(asked->finish_from
                    ? rutile_picture_merge_finished_as(films, count, shard, asked->settings, &picture, &error)
                    : rutile_picture_merge(films, count, asked->settings, &picture, &error),
                &error));
    totals->load += seconds_now() - start - rutile_picture_stats(picture)->denoise_seconds;
    exit_status status = write_outputs(asked, picture, totals);
    rutile_picture_destroy(picture);
    return status;
}

/* No frame may replace a film of any frame. */
static exit_status check_outputs(const request *asked, uint32_t first, uint32_t last) {
    output_guard guard = {0};
    for (uint64_t frame = first; frame <= last; frame++)
        for (size_t i = 0; i < asked->input_count; i++) {
            char *film = pattern_filled(asked->inputs[i], NULL, (uint32_t)frame);
            guard_add_input(&guard, film);
            free(film);
        }
    exit_status status = EXIT_DONE;
    for (uint64_t frame = first; frame <= last && status == EXIT_DONE; frame++) {
        request own = patterns_fill(asked, (uint32_t)frame);
        status = outputs_check(&guard, &own, KIND_PICTURE, NULL, (uint32_t)frame);
        patterns_free(&own);
    }
    guard_free(&guard);
    return status;
}

exit_status run_merge(const request *asked) {
    uint32_t first, last;
    if (!outputs_have_picture(asked)) return FAIL(EXIT_BAD_INPUT, "merge needs -o FILE");
    if (!rutile_settings_frames(asked->settings, &first, &last)) first = last = NO_FRAME;
    if (first < last) TRY(patterns_check_frames(asked));
    for (size_t i = 0; i < asked->input_count && first < last; i++)
        TRY(patterns_check_frame(asked->inputs[i], "a film"));
    TRY(check_outputs(asked, first, last));
    stats_totals totals = {.start = seconds_now()};
    char **films = allocated(calloc(asked->input_count, sizeof *films));
    exit_status status = EXIT_DONE;
    for (uint64_t frame = first; frame <= last && status == EXIT_DONE; frame++) {
        request own = patterns_fill(asked, (uint32_t)frame);
        for (size_t i = 0; i < asked->input_count; i++)
            films[i] = pattern_filled(asked->inputs[i], NULL, (uint32_t)frame);
        status = merge_frame(&own, (const char *const *)films, &totals);
        for (size_t i = 0; i < asked->input_count; i++) free(films[i]);
        patterns_free(&own);
    }
    free((void *)films);
    stats_free(&totals);
    return status;
}
