/* Detects a backdrop, from the sizes of meshes and the orientation of their faces. */
#include "scene/backdrop.h"

#include "base/digest.h"

#include <math.h>

#define LARGE_FRACTION 0.25 /* a mesh is large from this fraction of the scene's size */
#define FLAT_FRACTION 0.35  /* the scenery's minimum net upward or downward area, as a fraction of its total area */

typedef struct scenery_sums {
    double area, upward_area;
    double single_sided_volume; /* negative if those faces point at the model */
} scenery_sums;

static bool is_large(const placed_mesh *placed, const dbox *whole) {
    return !dbox_is_empty(&placed->visible_bounds) &&
           dbox_longest_side(&placed->visible_bounds) >= LARGE_FRACTION * dbox_longest_side(whole);
}

static bool has_pattern(const rutile_material_desc *m) {
    return m->base_color_texture.image != RUTILE_NONE || m->content != RUTILE_NONE;
}

uint64_t digest_backdrop_materials(uint64_t digest, const rutile_scene *scene, const scene_layout *layout) {
    for (size_t i = 0; i < layout->meshes.count; i++) {
        const scene_mesh *mesh = layout->meshes.items[i].mesh;
        for (size_t p = 0; p < mesh->parts.count; p++) {
            const rutile_material_desc *m = scene_material(scene, mesh->parts.items[p].material);
            digest = DIGEST_WORDS(digest, has_pattern(m), m->double_sided);
        }
    }
    return digest;
}

static void add_scenery(const rutile_scene *scene, const placed_mesh *placed, backdrop_split *split,
                        scenery_sums *sums) {
    double handedness = affine_determinant(&placed->to_world) < 0 ? -1 : 1;
    for (size_t p = 0; p < placed->mesh->parts.count; p++) {
        const mesh_part *part = &placed->mesh->parts.items[p];
        const rutile_material_desc *m = scene_material(scene, part->material);
        split->is_patterned |= has_pattern(m);
        for (size_t i = 0; i < part->triangle_count; i++) {
            dvec3 corners[3];
            placed_triangle(part, i, &placed->to_world, corners);
            dvec3 area = dvec3_cross(corners[1] - corners[0], corners[2] - corners[0]) * (0.5 * handedness);
            sums->area += dvec3_length(area);
            sums->upward_area += area.y;
            if (!m->double_sided)
                sums->single_sided_volume += dvec3_dot(area, corners[0] - dbox_centre(&split->model)) / 3;
        }
    }
}

bool split_off_backdrop(const rutile_scene *scene, const scene_layout *layout, const dbox *whole, const dbox *swept,
                        backdrop_split *split) {
    *split = (backdrop_split){swept ? *swept : DBOX_EMPTY, DBOX_EMPTY, false};
    for (size_t i = 0; i < layout->meshes.count; i++) {
        const placed_mesh *placed = &layout->meshes.items[i];
        if ((swept && placed->moves) || !dbox_contains(whole, &placed->visible_bounds)) continue;
        if (is_large(placed, whole) && mesh_is_exact(placed->mesh)) return false;
        dbox_join(is_large(placed, whole) ? &split->scenery : &split->model, &placed->visible_bounds);
    }
    if (dbox_is_empty(&split->model) || dbox_is_empty(&split->scenery) ||
        dbox_longest_side(&split->model) >= LARGE_FRACTION * dbox_longest_side(whole))
        return false;

    scenery_sums sums = {0};
    for (size_t i = 0; i < layout->meshes.count; i++) {
        const placed_mesh *placed = &layout->meshes.items[i];
        if (!(swept && placed->moves) && is_large(placed, whole)) add_scenery(scene, placed, split, &sums);
    }
    dvec3 size = split->scenery.high - split->scenery.low;
    bool is_dome = -sums.single_sided_volume > LARGE_FRACTION * size.x * size.y * size.z;
    return is_dome || fabs(sums.upward_area) > FLAT_FRACTION * sums.area;
}
