/* Transforms in the legacy format's Z-up axes, and the functions that add nodes and meshes with them. */
#include "formats/legacy/reader.h"
#include "scene/defaults.h"
#include "scene/object_measure.h"

#include <math.h>

affine legacy_rotation_from_radians(dvec3 radians) {
    affine turned = AFFINE_IDENTITY;
    for (int axis = 0; axis < 3; axis++) {
        dvec3 degrees = 0;
        degrees[axis] = radians[axis] * (180 / M_PI);
        affine turn = affine_from_degrees(degrees);
        turned = affine_compose(&turned, &turn);
    }
    return turned;
}

affine legacy_rotation_towards(dvec3 direction) {
    dvec3 right = dvec3_unit(dvec3_cross((dvec3){0, 0, 1}, direction));
    if (dvec3_length(right) == 0) right.x = 1;
    return (affine){right, dvec3_cross(direction, right), direction, 0};
}

affine legacy_pose(dvec3 scale, affine turn, dvec3 position) {
    return (affine){turn.x * scale.x, turn.y * scale.y, turn.z * scale.z, position};
}

dvec3 legacy_in_group(const legacy_transform *group, dvec3 point) {
    affine pose = legacy_pose(group->scale, affine_from_degrees(group->rotation), group->position);
    return affine_point(&pose, point);
}

rutile_status legacy_place(legacy_reader *r, rutile_node_desc node, affine pose) {
    const affine z_up = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}};
    affine in_world = affine_compose(&z_up, &pose);
    affine_to_matrix(&in_world, node.matrix);
    return scene_add_node(r->scene, &node, NULL, r->error);
}

rutile_status legacy_place_mesh(legacy_reader *r, const legacy_object *object, rutile_id mesh, affine pose) {
    /* Check the bounds here, where a failure skips only this object. Later it would fail the whole scene. */
    object_measure survey;
    rutile_node_desc node = default_node;
    node.name = object->name;
    node.mesh = mesh;
    TRY(legacy_place(r, node, pose));
    rutile_id id = (rutile_id)r->scene->nodes.count - 1;
    TRY(measure_object(r->scene, (node_range){id, id + 1}, &pose, 0, &survey, r->error));
    for (int axis = 0; axis < 3; axis++) {
        if (-survey.bounds.low[axis] <= MAX_COORDINATE && survey.bounds.high[axis] <= MAX_COORDINATE) continue;
        r->scene->nodes.items[id].mesh = RUTILE_NONE;
        return BAD(r, "it reaches further than %g from the origin", MAX_COORDINATE);
    }
    return RUTILE_OK;
}

rutile_status legacy_place_shape(legacy_reader *r, const legacy_object *object, rutile_shape_desc shape, affine pose) {
    rutile_id mesh;
    shape.name = object->name;
    shape.material = object->material;
    TRY(scene_add_shape(r->scene, &shape, &mesh, r->error));
    return legacy_place_mesh(r, object, mesh, (affine){pose.y, pose.z, pose.x, pose.origin});
}

rutile_status legacy_add_point(legacy_reader *r, soup *s, int attribute, dvec3 point) {
    return soup_add_value(s, attribute, (double[]){point.x, point.y, point.z}, r->error);
}

rutile_status legacy_add_face(legacy_reader *r, soup *s, const uint32_t *corners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        soup_corner corner;
        for (int attribute = 0; attribute < SOUP_ATTRIBUTES; attribute++)
            corner.of[attribute] = soup_count(s, attribute) > 0 ? corners[i] : RUTILE_NONE;
        if (!ARRAY_PUSH(s->polygon, corner)) return FAIL_MEMORY(r->error);
    }
    return soup_close_polygon(s, RUTILE_NONE, RUTILE_NONE, r->error);
}

rutile_status legacy_add_soup(legacy_reader *r, const legacy_object *object, const soup *s, rutile_id *mesh) {
    if (soup_triangle_count(s) == 0) return BAD(r, "it has no surface");
    TRY(soup_into_mesh(s, SIZE_MAX, object->name, r->scene, mesh, r->error));
    r->scene->meshes.items[*mesh].parts.items[0].material = object->material;
    return RUTILE_OK;
}

rutile_status legacy_place_soup(legacy_reader *r, const legacy_object *object, const soup *s, affine pose) {
    rutile_id mesh;
    TRY(legacy_add_soup(r, object, s, &mesh));
    return legacy_place_mesh(r, object, mesh, pose);
}
