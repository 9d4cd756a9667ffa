/* Evaluates movers. */
#include "scene/mover.h"

#include "base/error.h"
#include "kernel/math/elementary.h"
#include "scene/checks.h"
#include "scene/scene.h"

#include <math.h>

static rutile_status check_mover(const rutile_scene *scene, const rutile_mover_desc *mover, rutile_error *error) {
    TRY(check_node_id(scene, mover->node, error));
    TRY(check_range("the mover's kind", (float)mover->kind, RUTILE_MOVER_TURN, RUTILE_MOVER_SLIDE, error));
    TRY(check_range("motion", (float)mover->motion, RUTILE_MOTION_SWING, RUTILE_MOTION_ONCE, error));
    for (int axis = 0; axis < 3; axis++)
        TRY(check_range("pivot", (float)mover->pivot[axis], -MAX_LENGTH, MAX_LENGTH, error));
    const field_range fields[] = {
        FIELD(mover, axis, -MAX_LENGTH, MAX_LENGTH),
        FIELD(mover, travel, -MAX_LENGTH, MAX_LENGTH),
        FIELD(mover, period, 1 / MAX_SECONDS, MAX_SECONDS),
        FIELD(mover, offset, -MAX_SECONDS, MAX_SECONDS),
    };
    TRY(check_fields(fields, COUNT_OF(fields), error));
    return dvec3_length(dvec3_from(mover->axis)) > 0 ? RUTILE_OK
                                                     : FAIL(error, RUTILE_BAD_ARGUMENT, "axis has no length");
}

/* The fraction of its travel that a mover has covered, from 0 to 1. */
static double progress_of(const rutile_mover_desc *mover, float seconds) {
    double periods = ((double)seconds + mover->offset) / mover->period, phase = periods - floor(periods);
    if (mover->motion == RUTILE_MOTION_ONCE) return MIN(MAX(periods, 0), 1);
    return mover->motion == RUTILE_MOTION_LOOP ? phase : 0.5 - 0.5 * circle_point((float)phase).x;
}

static affine displacement(const rutile_mover_desc *mover, float seconds) {
    double amount = mover->travel[0] + progress_of(mover, seconds) * ((double)mover->travel[1] - mover->travel[0]);
    dvec3 axis = dvec3_unit(dvec3_from(mover->axis));
    affine moved = AFFINE_IDENTITY;
    if (mover->kind == RUTILE_MOVER_SLIDE) {
        moved.origin = axis * amount;
        return moved;
    }
    vec2 half = circle_point((float)(amount / 720 - floor(amount / 720)));
    dvec3 sine = axis * (double)half.y, pivot = dvec3_of(mover->pivot);
    moved = affine_from_parts(&(transform_parts){.rotation = {sine.x, sine.y, sine.z, half.x}, .scale = {1, 1, 1}});
    moved.origin = pivot - affine_vector(&moved, pivot);
    return moved;
}

static void apply_mover(rutile_scene *scene, scene_mover *mover, float seconds) {
    affine *to_parent = &scene->nodes.items[mover->desc.node].to_parent, moved = displacement(&mover->desc, seconds);
    mover->before = *to_parent;
    *to_parent = affine_compose(&moved, &mover->before);
}

rutile_status scene_add_mover(rutile_scene *scene, const rutile_mover_desc *desc, rutile_error *error) {
    TRY(check_mover(scene, desc, error));
    if (!ARRAY_PUSH(scene->movers, (scene_mover){.desc = *desc})) return FAIL_MEMORY(error);
    apply_mover(scene, &scene->movers.items[scene->movers.count - 1], 0);
    return RUTILE_OK;
}

void movers_undo(rutile_scene *scene) {
    for (size_t i = scene->movers.count; i-- > 0;)
        scene->nodes.items[scene->movers.items[i].desc.node].to_parent = scene->movers.items[i].before;
}

void movers_play(rutile_scene *scene, float seconds) {
    for (size_t i = 0; i < scene->movers.count; i++) apply_mover(scene, &scene->movers.items[i], seconds);
}
