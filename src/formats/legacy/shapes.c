/* The legacy format's simple shapes. The original ray tracer interprets the transform differently for each, and so does
 * this file. */
#include "formats/legacy/reader.h"
#include "kernel/math/elementary.h"
#include "scene/defaults.h"

#include <math.h>
#include <strings.h>

enum { CONE_SIDES = 256, PLANE_RINGS = 8, PLANE_GROWTH = 4 };
#define MAX_INNER_EXTENT 1e6 /* so that a plane's last ring stays within MAX_COORDINATE */

static rutile_status read_radius_and_height(legacy_reader *r, const legacy_object *object, double *radius,
                                            double *height) {
    *radius = *height = DEFAULT_LENGTH;
    TRY(legacy_length(r, object->keys, "radius", radius));
    return legacy_length(r, object->keys, "height", height);
}

static double mean_width(dvec3 scale) { return fabs(0.5 * (scale.x + scale.y)); }

/* The original ray tracer stores the rotation of a cone or torus negated, so the group's rotation is subtracted. */
static dvec3 negated_group_rotation(const legacy_object *object) {
    return object->own.rotation - object->group->rotation;
}

rutile_status legacy_sphere(legacy_reader *r, const legacy_object *object, soup *scratch) {
    (void)scratch;
    double radius = DEFAULT_LENGTH;
    TRY(legacy_length(r, object->keys, "radius", &radius));
    dvec3 radii = object->world.scale.yzx * radius;
    rutile_shape_desc shape = default_shape;
    shape.kind = radii.x == radii.y && radii.y == radii.z ? RUTILE_SHAPE_SPHERE : RUTILE_SHAPE_ELLIPSOID;
    for (int axis = 0; axis < 3; axis++) shape.radius = shape.radii[axis] = (float)fabs(radii[axis]);
    return legacy_place_shape(r, object, shape, legacy_pose(1, AFFINE_IDENTITY, object->world.position));
}

/* In the order in which `vertex_overrides` counts a cube's corners. */
static const dvec3 cube_corners[8] = {{1, 1, -1},   {1, 1, 1},   {1, -1, 1}, {1, -1, -1},
                                      {-1, -1, -1}, {-1, 1, -1}, {-1, 1, 1}, {-1, -1, 1}};

/* Adds a cube with moved corners. Each face is split along the diagonal from its first corner to its third. */
static rutile_status place_bent_cube(legacy_reader *r, const legacy_object *object, soup *scratch, affine pose,
                                     double size) {
    static const uint32_t faces[6][4] = {{0, 1, 2, 3}, {4, 7, 6, 5}, {0, 5, 6, 1},
                                         {2, 7, 4, 3}, {1, 6, 7, 2}, {0, 3, 4, 5}};
    for (int i = 0; i < 8; i++) TRY(legacy_add_point(r, scratch, SOUP_POSITION, cube_corners[i] * (size / 2)));
    TRY(legacy_override_vertices(r, object, scratch));
    for (int i = 0; i < 6; i++) {
        TRY(legacy_add_face(r, scratch, faces[i], 3));
        TRY(legacy_add_face(r, scratch, (uint32_t[]){faces[i][0], faces[i][2], faces[i][3]}, 3));
    }
    return legacy_place_soup(r, object, scratch, pose);
}

rutile_status legacy_cube(legacy_reader *r, const legacy_object *object, soup *scratch) {
    double size = DEFAULT_LENGTH;
    TRY(legacy_length(r, object->keys, "size", &size));
    const legacy_transform *world = &object->world;
    affine turn = affine_from_degrees(world->rotation * (dvec3){1, -1, 1});
    affine pose = legacy_pose(world->scale * world->scale, turn, world->position);
    if (legacy_member(object->keys, "vertex_overrides")) return place_bent_cube(r, object, scratch, pose, size);
    rutile_shape_desc shape = default_shape;
    shape.kind = RUTILE_SHAPE_BOX;
    shape.size[0] = shape.size[1] = shape.size[2] = (float)size;
    return legacy_place_shape(r, object, shape, pose);
}

rutile_status legacy_cylinder(legacy_reader *r, const legacy_object *object, soup *scratch) {
    (void)scratch;
    double radius, height;
    TRY(read_radius_and_height(r, object, &radius, &height));
    height *= object->world.scale.z;
    rutile_shape_desc shape = default_shape;
    shape.kind = RUTILE_SHAPE_CYLINDER;
    shape.radius = (float)(radius * mean_width(object->world.scale));
    shape.height = (float)fabs(height);
    affine turn = affine_from_degrees(object->world.rotation);
    return legacy_place_shape(r, object, shape, legacy_pose(1, turn, object->world.position + turn.z * (height / 2)));
}

rutile_status legacy_torus(legacy_reader *r, const legacy_object *object, soup *scratch) {
    (void)scratch;
    double ring, tube;
    TRY(read_radius_and_height(r, object, &ring, &tube));
    rutile_shape_desc shape = default_shape;
    shape.kind = RUTILE_SHAPE_TORUS;
    shape.radius = (float)ring;
    shape.tube_radius = (float)tube;
    legacy_object meant = *object;
    if (r->is_received) meant.own.rotation = -meant.own.rotation; /* the original's server writes it negated */
    affine turn = legacy_rotation_from_radians(negated_group_rotation(&meant));
    return legacy_place_shape(r, object, shape, legacy_pose(1, turn, object->world.position));
}

/* Builds a cone without a base (the kernel's cone has one): apex at the origin, opening towards -Z, radius and height
 * 1. */
static rutile_status make_open_cone(legacy_reader *r, soup *s) {
    for (uint32_t i = 0; i <= 2 * CONE_SIDES; i++) {
        float turns = (float)i / (2 * CONE_SIDES);
        vec2 around = circle_point(i < 2 * CONE_SIDES ? turns : 0);
        double down = i % 2 == 0;
        TRY(legacy_add_point(r, s, SOUP_POSITION, (dvec3){around.x, around.y, -1} * down));
        TRY(legacy_add_point(r, s, SOUP_NORMAL, (dvec3){around.x, around.y, 1} * M_SQRT1_2));
        TRY(legacy_add_point(r, s, SOUP_UV, (dvec3){turns, 1 - down, 0}));
    }
    for (uint32_t i = 0; i < 2 * CONE_SIDES; i += 2) TRY(legacy_add_face(r, s, (uint32_t[]){i, i + 2, i + 1}, 3));
    return RUTILE_OK;
}

rutile_status legacy_cone(legacy_reader *r, const legacy_object *object, soup *scratch) {
    double radius, height;
    TRY(read_radius_and_height(r, object, &radius, &height));
    const legacy_transform *world = &object->world;
    dvec3 axis = dvec3_unit(negated_group_rotation(object));
    dvec3 apex = legacy_in_group(object->group, object->own.position + (dvec3){0, 0, height});
    if (dvec3_length(axis) == 0) axis = (dvec3){0, 0, 1};
    if (world->scale.z == 0) return BAD(r, "a cone's scale may not be 0 in z");
    radius *= mean_width(world->scale) / fabs(world->scale.z);
    TRY(make_open_cone(r, scratch));
    affine pose = legacy_pose((dvec3){radius, radius, height}, legacy_rotation_towards(axis), apex);
    return legacy_place_soup(r, object, scratch, pose);
}

/* The original's server writes `normal` and `origin`, where its files have `axis` and `position`. */
static rutile_status read_plane_normal(legacy_reader *r, const json_t *keys, dvec3 *normal) {
    static const char *const axes[] = {"x", "y", "z"};
    const char *axis = NULL;
    TRY(legacy_text(r, keys, "axis", &axis));
    *normal = (dvec3){0, 0, 1};
    if (!axis) TRY(legacy_vector(r, keys, "normal", normal));
    for (int i = 0; axis && i < 3; i++) (*normal)[i] = strcasecmp(axis, axes[i]) == 0;
    *normal = dvec3_unit(*normal);
    if (dvec3_length(*normal) > 0) return RUTILE_OK;
    return axis ? BAD(r, "axis is \"%.80s\", but must be x, y or z", axis) : BAD(r, "normal has no length");
}

/* An infinite plane becomes a square, centred under the camera and wide enough to reach the horizon. It is made of
 * growing rings, because two huge triangles would lack the float precision for positions and UVs near the camera. */
rutile_status legacy_plane(legacy_reader *r, const legacy_object *object, soup *scratch) {
    static const dvec3 corners[4] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    double period = DEFAULT_LENGTH;
    dvec3 normal, to_eye = r->eye - object->world.position;
    TRY(legacy_number(r, object->keys, "size", &period));
    TRY(read_plane_normal(r, object->keys, &normal));
    if (period == 0) period = 1;
    affine pose = legacy_rotation_towards(normal);
    dvec3 foot = {dvec3_dot(to_eye, pose.x), dvec3_dot(to_eye, pose.y), 0};
    pose.origin = object->world.position + affine_vector(&pose, foot);
    double extent = MAX(dvec3_length(to_eye), dvec3_length(r->eye));
    extent = extent > 0 ? MIN(extent, MAX_INNER_EXTENT) : 1;
    for (uint32_t ring = 0; ring <= PLANE_RINGS; ring++, extent *= PLANE_GROWTH)
        for (int i = 0; i < 4; i++) {
            TRY(legacy_add_point(r, scratch, SOUP_POSITION, corners[i] * extent));
            TRY(legacy_add_point(r, scratch, SOUP_UV, (foot + corners[i] * extent) / period));
        }
    TRY(legacy_add_face(r, scratch, (uint32_t[]){0, 1, 2, 3}, 4));
    for (uint32_t i = 0; i < 4 * PLANE_RINGS; i++) {
        uint32_t next = i % 4 == 3 ? i - 3 : i + 1;
        TRY(legacy_add_face(r, scratch, (uint32_t[]){i, i + 4, next + 4, next}, 4));
    }
    return legacy_place_soup(r, object, scratch, pose);
}
