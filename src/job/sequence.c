/* The public functions on the frames of a sequence. */
#include "job/subject_defaults.h"
#include "render/render.h"
#include "scene/descs.h"
#include "scene/light_sources.h"
#include "scene/scene.h"
#include "settings/defaults.h"
#include "settings/settings.h"

enum { METERED_MOMENTS = 4 };

bool rutile_settings_frames(const rutile_settings *settings, uint32_t *first, uint32_t *last) {
    const sequence_values *sequence = &settings->values.sequence;
    *first = sequence->first;
    *last = sequence->is_animated ? sequence->last : MAX(sequence->turntable, 1) - 1;
    return sequence->is_animated || sequence->turntable > 0;
}

static rutile_status pose_at(rutile_scene *scene, double seconds, rutile_error *error) {
    const setting_values *values = &scene->settings->values;
    if (!values->sequence.is_animated) return RUTILE_OK;
    if (!scene->is_sequence_swept)
        TRY(scene_sweep_animation(scene, values->animation, values->time, values->sequence.fps, error));
    scene->is_sequence_swept = true;
    return scene_pose(scene, values->animation, (float)(values->time + seconds), error);
}

/* The duration of the animation, or the longest period of a mover or a sprite sheet if that is longer. */
static rutile_status motion_duration(const rutile_scene *scene, float *seconds, rutile_error *error) {
    const setting_values *values = &scene->settings->values;
    *seconds = 0;
    if (!values->sequence.is_animated) return RUTILE_OK;
    TRY(scene_animation_duration(scene, values->animation, seconds, error));
    for (size_t i = 0; i < scene->movers.count; i++) *seconds = MAX(*seconds, scene->movers.items[i].desc.period);
    *seconds = MAX(*seconds, contents_period(scene));
    return RUTILE_OK;
}

/* Meters several moments of the motion and keeps the brightest, so a dark first frame does not overexpose the rest.
 * Under a sky alone the light never changes, so one moment is enough. */
static rutile_status meter_sequence(rutile_scene *scene, rutile_render_desc *render, rutile_error *error) {
    float seconds;
    TRY(motion_duration(scene, &seconds, error));
    light_sources sources = scene_light_sources(scene);
    bool light_may_change = (sources.has_light_node || sources.has_emission) && (seconds > 0 || render->turntable);
    rutile_meter_reading brightest = {0};
    for (int moment = 0; moment < (light_may_change ? METERED_MOMENTS : 1); moment++) {
        rutile_meter_reading reading;
        if (render->turntable) render->turntable_angle = 360.0f * (float)moment / METERED_MOMENTS;
        TRY(pose_at(scene, (double)seconds * moment / METERED_MOMENTS, error));
        TRY(render_take_reading(scene, render, &reading, error));
        if (reading.calls_for_metering != brightest.calls_for_metering ? reading.calls_for_metering
                                                                       : reading.white > brightest.white)
            brightest = reading;
    }
    render->reading = brightest;
    return RUTILE_OK;
}

rutile_status rutile_scene_go_to_frame(rutile_scene *scene, uint32_t frame, rutile_render_desc *desc,
                                       rutile_error *error) {
    const sequence_values *sequence = &scene->settings->values.sequence;
    COMPLETE_DESC(render, desc, render);
    subject_default_view(scene, &render);
    render.turntable = sequence->turntable > 0;
    if (render.reading.white == 0 && (render.turntable || sequence->is_animated))
        TRY(meter_sequence(scene, &render, error));
    TRY(pose_at(scene, (double)frame / sequence->fps, error));
    if (sequence->turntable > 0)
        render.turntable_angle = (float)(360.0 * (frame % sequence->turntable) / sequence->turntable);
    desc_copy_out(&render, desc);
    return RUTILE_OK;
}
