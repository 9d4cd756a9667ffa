/* Bounds an object, and casts one ray at it. */
#include "scene/object_measure.h"

#include "base/error.h"
#include "scene/digests.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Tolerance on barycentric coordinates, so that a line through an edge hits both of its triangles. */
#define EDGE_TOLERANCE 1e-9

static void measure_part(const mesh_part *part, const affine *pose, dvec3 line, object_measure *measured) {
    double winding = affine_determinant(pose) < 0 ? -1 : 1;
    for (size_t first = 0; first < 3 * (size_t)part->triangle_count; first += 3) {
        dvec3 corners[3], barycentrics = 0;
        for (int i = 0; i < 3; i++) {
            corners[i] = affine_point(pose, part_corner(part, first + i));
            dbox_grow(&measured->bounds, corners[i]);
        }
        for (int i = 0; i < 3; i++)
            barycentrics[i] = winding * dvec3_cross(corners[(i + 1) % 3] - line, corners[(i + 2) % 3] - line).z;
        double area = barycentrics.x + barycentrics.y + barycentrics.z;
        if (area <= 0 || MIN(MIN(barycentrics.x, barycentrics.y), barycentrics.z) < -EDGE_TOLERANCE * area) continue;
        measured->front =
            MAX(measured->front, dvec3_dot(barycentrics, (dvec3){corners[0].z, corners[1].z, corners[2].z}) / area);
    }
}

static void measure_mesh(const scene_mesh *mesh, const affine *pose, dvec3 line, object_measure *measured) {
    for (size_t i = 0; i < mesh->parts.count; i++) measure_part(&mesh->parts.items[i], pose, line, measured);
    if (!mesh_is_exact(mesh)) return;
    dbox own = shape_bounds(mesh->shape);
    dbox_join_transformed(&measured->bounds, &own, pose);
    measured->has_exact_shape = true;
}

static uint64_t key_of(const rutile_scene *scene, node_range nodes, const affine *view, dvec3 line) {
    uint64_t key = digest_point(digest_affine(digest_text(0, "object measure"), view), line);
    for (const scene_node *first = &scene->nodes.items[nodes.first], *node = first;
         node < scene->nodes.items + nodes.end; node++) {
        if (node > first) key = digest_affine(DIGEST_WORDS(key, node->parent - nodes.first), &node->to_parent);
        if (node->mesh != RUTILE_NONE) key = digest_mesh(key, &scene->meshes.items[node->mesh]);
    }
    return key;
}

rutile_status measure_object(const rutile_scene *scene, node_range nodes, const affine *view, dvec3 line,
                             object_measure *measured, rutile_error *error) {
    uint64_t key = scene->cache ? key_of(scene, nodes, view, line) : 0;
    const object_measure *known = cache_find(scene->cache, key);
    if (known) {
        *measured = *known;
        return RUTILE_OK;
    }
    affine *poses = array_zeroed(nodes.end - nodes.first, sizeof *poses);
    if (!poses) return FAIL_MEMORY(error);
    *measured = (object_measure){.bounds = DBOX_EMPTY, .front = -INFINITY};
    for (rutile_id id = nodes.first; id < nodes.end; id++) {
        const scene_node *node = &scene->nodes.items[id];
        affine *pose = &poses[id - nodes.first];
        *pose = id == nodes.first ? *view : affine_compose(&poses[node->parent - nodes.first], &node->to_parent);
        if (node->mesh != RUTILE_NONE) measure_mesh(&scene->meshes.items[node->mesh], pose, line, measured);
    }
    free(poses);
    cache_add_bytes(scene->cache, key, measured, sizeof *measured);
    return RUTILE_OK;
}

/* Finds the ends of the segment in which a triangle meets the plane y = 0. */
static bool cut_triangle(const dvec3 corners[3], dvec3 ends[2]) {
    int count = 0;
    for (int i = 0; i < 3; i++) {
        dvec3 a = corners[i], b = corners[(i + 1) % 3];
        if ((a.y < 0) != (b.y < 0)) ends[count++] = a + (b - a) * (a.y / (a.y - b.y));
    }
    return count == 2;
}

bool part_misses_annulus(const mesh_part *part, const affine *pose, annulus ring) {
    bool crosses = false;
    for (size_t first = 0; first < 3 * (size_t)part->triangle_count; first += 3) {
        dvec3 corners[3], ends[2];
        for (int i = 0; i < 3; i++) corners[i] = affine_point(pose, part_corner(part, first + i));
        if (!cut_triangle(corners, ends)) continue;
        crosses = true;
        dvec3 span = ends[1] - ends[0];
        double share = -dvec3_dot(ends[0], span) / MAX(dvec3_dot(span, span), DBL_MIN);
        double nearest = dvec3_length(ends[0] + span * MIN(MAX(share, 0), 1));
        double farthest = MAX(dvec3_length(ends[0]), dvec3_length(ends[1]));
        if (nearest <= ring.outer_radius && farthest >= ring.inner_radius) return false;
    }
    return crosses;
}
