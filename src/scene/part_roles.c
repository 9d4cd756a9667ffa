/* Decides which parts are stones and which are metal. */
#include "scene/material.h"
#include "scene/parts.h"

#define LEAST_METALLIC 0.5f
#define CENTRE_SHARE 0.9 /* of the largest stone's size */

/* The root of the area does not depend on how a stone is turned. An analytic shape has only its bounds. */
static double size_of(const scene_part *part) {
    return part->triangle_count > 0 ? __builtin_sqrt(part->area / 2) : dbox_longest_side(&part->bounds);
}

void parts_give_roles(const rutile_scene *scene, part_list *parts) {
    double largest = 0;
    for (size_t i = 0; i < parts->all.count; i++) {
        scene_part *part = &parts->all.items[i];
        const rutile_material_desc *material = scene_material(scene, part->material);
        part->role = material_is_clear(material)            ? RUTILE_PART_ACCENT
                     : material->metallic >= LEAST_METALLIC ? RUTILE_PART_METAL
                                                            : RUTILE_PART_OTHER;
        if (part->role == RUTILE_PART_ACCENT) largest = MAX(largest, size_of(part));
    }
    for (size_t i = 0; i < parts->all.count; i++) {
        scene_part *part = &parts->all.items[i];
        if (part->role == RUTILE_PART_ACCENT && size_of(part) >= CENTRE_SHARE * largest)
            part->role = RUTILE_PART_CENTRE;
    }
}
