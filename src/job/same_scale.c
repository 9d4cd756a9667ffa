#include "job/same_scale.h"

#include "base/c_locale.h"
#include "base/numbers.h"
#include "job/shot_loader.h"
#include "job/subject_defaults.h"
#include "settings/defaults.h"
#include "stage/stage.h"

/* Four digits, rounded up, so that the note of it can be typed as --span and gives the same pictures. */
static float rounded_up(double span) {
    char digits[32];
    c_locale_snprintf(digits, sizeof digits, "%.3e", span * 1.0005);
    double rounded;
    return parse_numbers(digits, 1, &rounded) ? (float)rounded : (float)span;
}

static rutile_status measure_scene(rutile_scene *scene, uint32_t frame, double *span, rutile_error *error) {
    rutile_render_desc desc = default_render;
    rutile_settings_fill_render(rutile_scene_settings(scene), &desc);
    desc.reading.white = 1; /* so that a sequence is not metered */
    if (frame != NO_FRAME) TRY(rutile_scene_go_to_frame(scene, frame, &desc, error));
    subject_default_view(scene, &desc);
    desc.span = 1; /* so that the subject is framed in place of a camera */
    return stage_measure_span(scene, &desc, span, error);
}

/* Materials do not change a subject's size. */
static bool has_first_materials(const job_shot *shot) {
    for (int list = 0; list < LIST_COUNT; list++)
        if (list != LIST_ANGLE && shot->choices[list] && shot->choices[list] != shot->input->lists[list].items.items[0])
            return false;
    return true;
}

rutile_status same_scale_measure(job_state *job, const shot_list *shots, float *span) {
    shot_loader loader = {.job = job};
    double largest = 0;
    for (const job_shot *shot = shots->items; shot < shots->items + shots->count; shot++) {
        if (!shot->input->has_same_scale || !has_first_materials(shot)) continue;
        if (!job_report_progress(job, (rutile_progress){.seconds_left = -1, .device = ""})) break;
        double own;
        if (shot_loader_open(&loader, shot, &(double){0}, &job->cause) == RUTILE_OK &&
            measure_scene(loader.scene, shot->input->frames.first, &own, &job->cause) == RUTILE_OK)
            largest = MAX(largest, own);
    }
    shot_loader_close(&loader);
    if (job->is_stopped) return JOB_FAIL(job, RUTILE_CANCELLED, "interrupted while the inputs were measured");
    *span = rounded_up(largest);
    if (largest > 0) job_report(job, RUTILE_MESSAGE_NOTE, "the common scale is --span %.4g", *span);
    return RUTILE_OK;
}
