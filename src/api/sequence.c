/* The public functions on the frames of a sequence. */
#include "api/descs.h"
#include "scene/scene.h"
#include "settings/settings.h"

bool rutile_settings_frames(const rutile_settings *settings, uint32_t *first, uint32_t *last) {
    const sequence_values *sequence = &settings->values.sequence;
    *first = sequence->first;
    *last = sequence->is_animated ? sequence->last : MAX(sequence->turntable, 1) - 1;
    return sequence->is_animated || sequence->turntable > 0;
}

static rutile_status pose_for(rutile_scene *scene, uint64_t frame, rutile_error *error) {
    const setting_values *values = &scene->settings->values;
    if (!scene->sequence_start.is_set)
        TRY(scene_sweep_animation(scene, values->animation, values->time, values->sequence.fps, error));
    TRY(scene_pose(scene, values->animation, (float)(values->time + (double)frame / values->sequence.fps), error));
    scene->sequence_start.is_set = true;
    scene->sequence_start.animation = values->animation;
    scene->sequence_start.seconds = values->time;
    return RUTILE_OK;
}

rutile_status rutile_scene_go_to_frame(rutile_scene *scene, uint32_t frame, rutile_render_desc *desc,
                                       rutile_error *error) {
    const sequence_values *sequence = &scene->settings->values.sequence;
    COMPLETE_DESC(render, desc, render);
    if (sequence->is_animated) TRY(pose_for(scene, frame, error));
    render.turntable = sequence->turntable > 0;
    if (render.turntable) render.turntable_angle = (float)(360.0 * (frame % sequence->turntable) / sequence->turntable);
    desc_hand_out(&render, desc);
    return RUTILE_OK;
}
