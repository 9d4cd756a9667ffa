/* Finds the node nearest to a point, by brute force. */
#include "scene/pick.h"

#include <math.h>

static bool is_near(const dbox *box, dvec3 point, double tolerance) {
    for (int axis = 0; axis < 3; axis++)
        if (point[axis] < box->low[axis] - tolerance || point[axis] > box->high[axis] + tolerance) return false;
    return true;
}

/* An approximate distance: the largest of the distances to the triangle's plane and outside each of its edges. */
static double distance_to_triangle(const dvec3 corners[3], dvec3 point) {
    dvec3 normal = dvec3_unit(dvec3_cross(corners[1] - corners[0], corners[2] - corners[0]));
    double distance = dvec3_length(normal) > 0 ? fabs(dvec3_dot(normal, point - corners[0])) : INFINITY;
    for (int i = 0; i < 3; i++)
        distance = MAX(distance, dvec3_dot(dvec3_unit(dvec3_cross(corners[(i + 1) % 3] - corners[i], normal)),
                                           point - corners[i]));
    return distance;
}

static double distance_to_part(const placed_mesh *placed, const mesh_part *part, dvec3 point, double tolerance) {
    double least = INFINITY;
    for (size_t triangle = 0; triangle < part->triangle_count; triangle++) {
        dvec3 corners[3];
        dbox box = DBOX_EMPTY;
        for (size_t i = 0; i < 3; i++) {
            const float *position = part->positions + 3 * (size_t)part->indices[3 * triangle + i];
            corners[i] = affine_point(&placed->to_world, dvec3_from(position));
            dbox_grow(&box, corners[i]);
        }
        if (is_near(&box, point, tolerance)) least = MIN(least, distance_to_triangle(corners, point));
    }
    return least;
}

rutile_id layout_find_node(const scene_layout *layout, dvec3 point, double tolerance, rutile_id material) {
    rutile_id found = RUTILE_NONE;
    double best = INFINITY;
    for (size_t i = 0; i < layout->meshes.count; i++) {
        const placed_mesh *placed = &layout->meshes.items[i];
        for (size_t j = 0; j < placed->mesh->parts.count && is_near(&placed->bounds, point, tolerance); j++) {
            const mesh_part *part = &placed->mesh->parts.items[j];
            if (part->material != material) continue;
            /* A triangle at the point beats any box, and a small box beats a large one. */
            bool is_box = mesh_is_exact(placed->mesh);
            double distance = is_box ? tolerance + dvec3_length(placed->bounds.high - placed->bounds.low)
                                     : distance_to_part(placed, part, point, tolerance);
            if (distance >= best || (!is_box && distance > tolerance)) continue;
            best = distance;
            found = placed->node;
        }
    }
    return found;
}

const char *scene_object_name(const rutile_scene *scene, rutile_id node) {
    for (rutile_id at = node; at != RUTILE_NONE; at = scene->nodes.items[at].parent)
        if (scene->nodes.items[at].name && *scene->nodes.items[at].name) return scene->nodes.items[at].name;
    const char *name = scene->meshes.items[scene->nodes.items[node].mesh].name;
    return name ? name : "";
}
