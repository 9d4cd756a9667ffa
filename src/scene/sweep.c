/* Samples an animation's poses to accumulate the swept bounds. */
#include "scene/sweep.h"

#include "base/error.h"
#include "scene/subject.h"

#include <math.h>

/* The number of poses sampled for the animation clips, and again for the movers. It falls as more triangles move. */
enum { MAX_POSES = 256, MIN_POSES = 16, POSED_TRIANGLE_BUDGET = 30000000 };

#define END_OF_LOOP 0.9999

static rutile_status add_pose(rutile_scene *scene, const scene_layout *moving, rutile_error *error) {
    swept_volume *swept = &scene->swept;
    scene_subject subject;
    TRY(scene_find_posed_subject(scene, moving, &subject, error));
    if (!ARRAY_RESERVE(swept->nodes, scene->nodes.count - swept->nodes.count)) return FAIL_MEMORY(error);
    while (swept->nodes.count < scene->nodes.count)
        swept->nodes.items[swept->nodes.count++] = (swept_node){.bounds = DBOX_EMPTY};
    if (!scene->is_swept) swept->bounds = swept->ground = DBOX_EMPTY;
    scene->is_swept = true;
    swept->triangles = moving->triangles;
    dbox_join(&swept->bounds, &subject.bounds);
    dbox_join(&swept->ground, &subject.ground);
    for (size_t i = 0; i < moving->meshes.count; i++) {
        const placed_mesh *placed = &moving->meshes.items[i];
        if (dbox_is_empty(&placed->visible_bounds)) continue;
        swept_node *node = &swept->nodes.items[placed->node];
        dbox_join(&node->bounds, &placed->visible_bounds);
        node->is_subject |= dbox_contains(&subject.bounds, &placed->visible_bounds);
        if (node->is_subject) dbox_join(&swept->bounds, &node->bounds);
    }
    return RUTILE_OK;
}

rutile_status scene_sweep(rutile_scene *scene, rutile_error *error) {
    scene_layout moving;
    TRY(layout_create_moving(scene, &moving, error));
    rutile_status status = moving.meshes.count > 0 ? add_pose(scene, &moving, error) : RUTILE_OK;
    layout_free(&moving);
    return status;
}

static rutile_status sweep_at(rutile_scene *scene, const char *animation, double seconds, rutile_error *error) {
    TRY(scene_pose(scene, animation, (float)seconds, error));
    return scene_sweep(scene, error);
}

/* Sweeps the frames from just before the clips to just after them, or `poses` of those frames if there are more. */
static rutile_status sweep_clips(rutile_scene *scene, const char *animation, double start, double fps, size_t poses,
                                 rutile_error *error) {
    float duration;
    TRY(scene_animation_duration(scene, animation, &duration, error));
    double first = floor(-start * fps), span = ceil((duration - start) * fps) - first;
    size_t steps = (size_t)MIN(span, (double)poses);
    for (size_t step = 0; step <= steps && duration > 0 && steps > 0; step++)
        TRY(sweep_at(scene, animation, start + (first + floor(span * (double)step / (double)steps)) / fps, error));
    return RUTILE_OK;
}

static double time_of_phase(const rutile_mover_desc *mover, double periods) {
    return periods * mover->period - mover->offset;
}

/* Sweeps both ends of each mover's travel, then steps through the movers' periods in turn. Each step of a repeating
 * mover falls in a later period, so that it meets the other movers in different phases. */
static rutile_status sweep_movers(rutile_scene *scene, const char *animation, size_t poses, rutile_error *error) {
    size_t count = scene->movers.count;
    for (size_t i = 0; i < MIN(count, poses / 4); i++) {
        const rutile_mover_desc *mover = &scene->movers.items[i].desc;
        double end = mover->motion == RUTILE_MOTION_SWING ? 0.5 : mover->motion == RUTILE_MOTION_LOOP ? END_OF_LOOP : 1;
        TRY(sweep_at(scene, animation, time_of_phase(mover, 0), error));
        TRY(sweep_at(scene, animation, time_of_phase(mover, end), error));
    }
    for (size_t step = 0; step < poses && count > 0; step++) {
        const rutile_mover_desc *mover = &scene->movers.items[step % count].desc;
        double whole_periods = mover->motion == RUTILE_MOTION_ONCE ? 0 : (double)step;
        TRY(sweep_at(scene, animation, time_of_phase(mover, whole_periods + (double)step / (double)poses), error));
    }
    return RUTILE_OK;
}

rutile_status scene_sweep_animation(rutile_scene *scene, const char *animation, float start, float fps,
                                    rutile_error *error) {
    TRY(sweep_at(scene, animation, start, error));
    if (!scene->is_swept) return RUTILE_OK;
    size_t poses = MIN(MAX(POSED_TRIANGLE_BUDGET / (scene->swept.triangles + 1), MIN_POSES), MAX_POSES);
    TRY(sweep_clips(scene, animation, start, fps, poses, error));
    return sweep_movers(scene, animation, poses, error);
}
