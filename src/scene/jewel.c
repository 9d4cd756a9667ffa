#include "scene/jewel.h"

#include "base/error.h"
#include "kernel/math/elementary.h"
#include "scene/material.h"

#include <math.h>

/* In degrees. A ring is seen from above its head, and a little from the side of its finger. */
#define HEAD_ELEVATION 36
#define SIDE_ELEVATION 28
#define TURN_ASIDE 30

bool layout_shows_jewel(const rutile_scene *scene, const scene_layout *layout) {
    bool has_gem = false, has_metal = false, is_all_named_metal = scene_is_lit_as_model(scene);
    bool is_metal_chosen = scene->chosen.metal.end > scene->chosen.metal.first;
    for (size_t m = 0; m < layout->meshes.count; m++) {
        const placed_mesh *placed = &layout->meshes.items[m];
        for (size_t i = 0; i < placed->mesh->parts.count; i++) {
            const rutile_material_desc *material = scene_material(scene, placed->mesh->parts.items[i].material);
            has_gem |= material->gem != RUTILE_NONE;
            has_metal |= material_is_metallic(material);
            is_all_named_metal &= material->conductor || (is_metal_chosen && material_is_metallic(material));
        }
    }
    return has_metal && (has_gem || is_all_named_metal);
}

/* The mean of the stones' table normals, in which the large ones count most. It is short if they face all ways. */
static dvec3 facing_of(const scene_layout *layout) {
    dvec3 sum = 0;
    double weights = 0;
    for (size_t m = 0; m < layout->meshes.count; m++) {
        const placed_mesh *placed = &layout->meshes.items[m];
        affine for_normals = affine_for_normals(&placed->to_world);
        for (size_t i = 0; i < placed->mesh->parts.count; i++) {
            const mended_stone *stone = &placed->mesh->parts.items[i].stone;
            double volume =
                stone->extents[0] * stone->extents[1] * stone->extents[2] * fabs(affine_determinant(&placed->to_world));
            sum += dvec3_unit(affine_vector(&for_normals, dvec3_from(stone->table_normal))) * volume;
            weights += volume;
        }
    }
    return weights > 0 ? sum / weights : sum;
}

/* The nearest multiple of 15 degrees. */
static float azimuth_of(dvec3 direction) {
    int best = 0;
    double most = -INFINITY;
    for (int step = -11; step <= 12; step++) {
        vec2 turn = circle_point((float)step / 24);
        double along = turn.x * direction.z + turn.y * direction.x;
        if (along > most) best = step;
        most = MAX(most, along);
    }
    return 15 * (float)best;
}

rutile_status scene_choose_jewel_view(const rutile_scene *scene, float *azimuth, float *elevation,
                                      rutile_error *error) {
    if (scene->gems.count == 0) return RUTILE_OK;
    scene_layout layout;
    TRY(layout_create(scene, &layout, error));
    dvec3 facing = facing_of(&layout), size = layout.bounds.high - layout.bounds.low;
    if (layout_shows_jewel(scene, &layout) && dvec3_length(facing) > 0.4) {
        facing = dvec3_unit(facing);
        if (facing.y > 0.85) {
            *azimuth = size.x < size.z ? 90 - TURN_ASIDE : TURN_ASIDE;
            *elevation = HEAD_ELEVATION;
        } else if (facing.y > -0.85) {
            *azimuth = azimuth_of(facing) + TURN_ASIDE;
            *elevation = facing.y < -0.3 ? *elevation : SIDE_ELEVATION;
        }
    }
    layout_free(&layout);
    return RUTILE_OK;
}
