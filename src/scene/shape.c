/* Adds analytic shapes to a scene, and bounds them. */
#include "scene/shape.h"

#include "base/error.h"
#include "scene/checks.h"
#include "scene/defaults.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

static dbox primitive_bounds(const rutile_shape_desc *shape) {
    double radius = shape->radius, half = 0.5 * shape->height;
    dvec3 half_extent = radius;
    if (shape->kind == RUTILE_SHAPE_PLANE || shape->kind == RUTILE_SHAPE_BOX)
        half_extent = 0.5 * dvec3_from(shape->size);
    if (shape->kind == RUTILE_SHAPE_ELLIPSOID) half_extent = dvec3_from(shape->radii);
    if (shape->kind == RUTILE_SHAPE_TORUS) half_extent = (dvec3){radius, 0, radius} + (double)shape->tube_radius;
    if (shape->kind < RUTILE_SHAPE_CAPSULE || shape->kind > RUTILE_SHAPE_CONE) return (dbox){-half_extent, half_extent};

    double widest = MAX(radius, shape->top_radius);
    dbox bounds = {{-widest, -half, -widest}, {widest, half, widest}};
    if (shape->kind == RUTILE_SHAPE_CAPSULE || shape->kind == RUTILE_SHAPE_ROUND_CONE) {
        bounds.low.y = MIN(-half - radius, half - shape->top_radius);
        bounds.high.y = MAX(half + shape->top_radius, radius - half);
    }
    return bounds;
}

affine union_member_pose(const rutile_union_member *member) {
    affine pose = affine_from_degrees(dvec3_from(member->rotate));
    pose.origin = dvec3_from(member->at);
    return pose;
}

dbox shape_bounds(const scene_shape *shape) {
    const stone_carving *carving = shape->carving;
    if (carving) return (dbox){carving->bounds.low * carving->width, carving->bounds.high * carving->width};
    if (shape->whole.kind != RUTILE_SHAPE_UNION) return primitive_bounds(&shape->whole);
    dbox bounds = DBOX_EMPTY;
    for (int i = 0; i < 2; i++) {
        /* A smooth union grows a member by at most a quarter of the blend distance. An ellipsoid's SDF underestimates
         * distances, so it needs more. */
        dbox own = primitive_bounds(&shape->members[i]);
        dvec3 padding = 0.25 * shape->whole.blend;
        if (shape->members[i].kind == RUTILE_SHAPE_ELLIPSOID)
            padding *= own.high / MIN(MIN(own.high.x, own.high.y), own.high.z);
        own = (dbox){own.low - padding, own.high + padding};
        affine pose = union_member_pose(&shape->whole.members[i]);
        dbox_join_transformed(&bounds, &own, &pose);
    }
    return bounds;
}

/* Triangulates a plane or a box. Each face has UVs from 0 to 1: upright on the sides, and with the image's top towards
 * -Z on the top face. */
static rutile_status faces_of(const rutile_shape_desc *shape, mesh_part *part, rutile_error *error) {
    static const dvec3 rights[6] = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, -1}, {0, 0, 1}};
    static const dvec3 downs[6] = {{0, 0, 1}, {0, 0, -1}, {0, -1, 0}, {0, -1, 0}, {0, -1, 0}, {0, -1, 0}};
    static const uint32_t two_triangles[6] = {0, 2, 3, 0, 3, 1};
    uint32_t faces = shape->kind == RUTILE_SHAPE_PLANE ? 1 : 6, indices[6][6];
    dvec3 size = dvec3_from(shape->size) * (dvec3){1, faces > 1, 1};
    float positions[6][4][3], uvs[6][4][2];
    for (uint32_t face = 0; face < faces; face++) {
        for (int corner = 0; corner < 4; corner++) {
            double u = uvs[face][corner][0] = (float)(corner & 1), v = uvs[face][corner][1] = (float)(corner >> 1);
            dvec3 point =
                0.5 * dvec3_cross(downs[face], rights[face]) + rights[face] * (u - 0.5) + downs[face] * (v - 0.5);
            for (int axis = 0; axis < 3; axis++) positions[face][corner][axis] = (float)(point[axis] * size[axis]);
        }
        for (int i = 0; i < 6; i++) indices[face][i] = 4 * face + two_triangles[i];
    }
    rutile_mesh_desc mesh = default_mesh;
    mesh.vertex_count = 4 * faces;
    mesh.triangle_count = 2 * faces;
    mesh.positions = positions[0][0];
    mesh.uvs[0] = uvs[0][0];
    mesh.indices = indices[0];
    mesh.material = shape->material;
    return mesh_part_copy(&mesh, part, error);
}

static rutile_status find_member(const rutile_scene *scene, rutile_id id, rutile_shape_desc *member,
                                 rutile_error *error) {
    const scene_shape *shape = id < scene->meshes.count ? scene->meshes.items[id].shape : NULL;
    if (!shape || shape->whole.kind < RUTILE_SHAPE_BOX || shape->whole.kind > RUTILE_SHAPE_TORUS)
        return FAIL(error, RUTILE_BAD_ARGUMENT,
                    "each of a union's two members must be a box, sphere, ellipsoid, capsule, round cone, cylinder, "
                    "cone or torus");
    *member = shape->whole;
    return RUTILE_OK;
}

rutile_status scene_add_shape(rutile_scene *scene, const rutile_shape_desc *desc, rutile_id *id, rutile_error *error) {
    TRY(check_shape(scene, desc, error));
    scene_shape shape = {.whole = *desc};
    shape.whole.name = NULL;
    if (desc->kind == RUTILE_SHAPE_CAPSULE || desc->kind == RUTILE_SHAPE_CYLINDER)
        shape.whole.top_radius = desc->radius;
    for (int i = 0; i < 2 && desc->kind == RUTILE_SHAPE_UNION; i++)
        TRY(find_member(scene, desc->members[i].shape, &shape.members[i], error));

    mesh_part part = {.material = desc->material};
    if (desc->kind == RUTILE_SHAPE_PLANE || (desc->kind == RUTILE_SHAPE_BOX && desc->rounding == 0))
        TRY(faces_of(desc, &part, error));
    scene_mesh mesh = {.name = desc->name ? strdup(desc->name) : NULL, .shape = array_copy(&shape, 1, sizeof shape)};
    if ((mesh.name || !desc->name) && mesh.shape && ARRAY_PUSH(mesh.parts, part))
        return scene_add_mesh(scene, &mesh, id, error);
    mesh_part_free(&part);
    mesh_free(&mesh);
    return FAIL_MEMORY(error);
}
