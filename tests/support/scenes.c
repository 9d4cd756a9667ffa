/* Builds test scenes through the public API. */
#include "support/scenes.h"

#include <stdlib.h>
#include <string.h>

rutile_scene *new_scene(void) {
    rutile_scene *scene;
    assert_ok(rutile_scene_create(&scene, &test_error));
    rutile_sky_desc sky = rutile_sky_defaults();
    sky.kind = RUTILE_SKY_NONE;
    assert_ok(rutile_scene_set_sky(scene, &sky, &test_error));
    return scene;
}

rutile_id add_image(rutile_scene *scene, uint32_t width, uint32_t height, const uint8_t *rgba) {
    rutile_image_desc image = rutile_image_defaults();
    image.width = width;
    image.height = height;
    image.rgba = rgba;
    rutile_id id;
    assert_ok(rutile_scene_add_image(scene, &image, &id, &test_error));
    return id;
}

rutile_id add_material(rutile_scene *scene, rutile_material_desc material) {
    rutile_id id;
    assert_ok(rutile_scene_add_material(scene, &material, &id, &test_error));
    return id;
}

rutile_id add_mesh(rutile_scene *scene, test_shape shape, rutile_material_desc material) {
    rutile_mesh_desc mesh = rutile_mesh_defaults();
    mesh.vertex_count = (uint32_t)(shape.positions.count / 3);
    mesh.triangle_count = mesh.vertex_count / 3 + shape.degenerate_triangles;
    uint32_t *indices = array_zeroed(mesh.triangle_count, 3 * sizeof *indices);
    assert_non_null(indices);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) indices[i] = i;
    mesh.indices = indices;
    mesh.positions = shape.positions.items;
    mesh.normals = shape.is_smooth ? shape.normals.items : NULL;
    mesh.uvs[0] = shape.uvs.items;
    mesh.material = add_material(scene, material);
    rutile_id id;
    assert_ok(rutile_scene_add_mesh(scene, &mesh, &id, &test_error));
    free(indices);
    shape_free(&shape);
    return id;
}

static rutile_node_desc node_in(affine pose) {
    rutile_node_desc node = rutile_node_defaults();
    const dvec3 columns[] = {pose.x, pose.y, pose.z, pose.origin};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 3; row++) node.matrix[4 * column + row] = columns[column][row];
    return node;
}

void place_mesh(rutile_scene *scene, rutile_id mesh, affine pose) {
    rutile_node_desc node = node_in(pose);
    node.mesh = mesh;
    assert_ok(rutile_scene_add_node(scene, &node, NULL, &test_error));
}

rutile_id add_shape(rutile_scene *scene, test_shape shape, rutile_material_desc material, affine pose) {
    rutile_id mesh = add_mesh(scene, shape, material);
    place_mesh(scene, mesh, pose);
    return mesh;
}

rutile_shape_desc sample_shape(rutile_scene *scene, rutile_shape_kind kind) {
    rutile_shape_desc shape = rutile_shape_defaults();
    shape.kind = kind;
    memcpy(shape.size, (float[]){1.2f, 0.6f, 0.8f}, sizeof shape.size);
    memcpy(shape.radii, (float[]){0.9f, 0.3f, 0.5f}, sizeof shape.radii);
    shape.top_radius = 0.2f;
    shape.height = 0.9f;
    shape.rounding = 0.1f;
    shape.blend = 0.2f;
    for (int i = 0; i < 2 && kind == RUTILE_SHAPE_UNION; i++) {
        rutile_shape_desc member = rutile_shape_defaults();
        member.kind = i == 0 ? RUTILE_SHAPE_TORUS : RUTILE_SHAPE_ELLIPSOID;
        member.radii[0] = 0.2f;
        shape.members[i] = (rutile_union_member){.at = {0.3f * (float)i}, .rotate = {0, 0, 30.0f * (float)i}};
        assert_ok(rutile_scene_add_shape(scene, &member, &shape.members[i].shape, &test_error));
    }
    return shape;
}

rutile_shape_desc ball_shape(float radius) {
    rutile_shape_desc shape = rutile_shape_defaults();
    shape.radius = radius;
    return shape;
}

rutile_id add_exact_shape(rutile_scene *scene, rutile_shape_desc shape, rutile_material_desc material, affine pose) {
    rutile_id id;
    shape.material = add_material(scene, material);
    assert_ok(rutile_scene_add_shape(scene, &shape, &id, &test_error));
    place_mesh(scene, id, pose);
    return id;
}

rutile_id add_content(rutile_scene *scene, rutile_content_desc content) {
    rutile_id id;
    assert_ok(rutile_scene_add_content(scene, &content, &id, &test_error));
    return id;
}

rutile_light_desc white_light(rutile_light_kind kind, float intensity) {
    rutile_light_desc light = rutile_light_defaults();
    light.kind = kind;
    light.intensity = intensity;
    return light;
}

void add_light(rutile_scene *scene, rutile_light_desc light, affine pose) {
    rutile_node_desc node = node_in(pose);
    assert_ok(rutile_scene_add_light(scene, &light, &node.light, &test_error));
    assert_ok(rutile_scene_add_node(scene, &node, NULL, &test_error));
}

rutile_id add_camera(rutile_scene *scene, float fov, affine pose) {
    rutile_camera_desc camera = rutile_camera_defaults();
    camera.fov = fov;
    return add_camera_as(scene, camera, pose);
}

rutile_id add_camera_as(rutile_scene *scene, rutile_camera_desc camera, affine pose) {
    rutile_node_desc node = node_in(pose);
    assert_ok(rutile_scene_add_camera(scene, &camera, &node.camera, &test_error));
    assert_ok(rutile_scene_add_node(scene, &node, NULL, &test_error));
    return node.camera;
}

void set_sky_image(rutile_scene *scene, uint32_t width, uint32_t height, const float *rgb, float rotation) {
    rutile_sky_desc sky = rutile_sky_defaults();
    sky.kind = RUTILE_SKY_IMAGE;
    sky.width = width;
    sky.height = height;
    sky.rgb = rgb;
    sky.rotation = rotation;
    assert_ok(rutile_scene_set_sky(scene, &sky, &test_error));
}

void set_uniform_sky(rutile_scene *scene, float radiance) {
    set_sky_image(scene, 1, 1, (const float[]){radiance, radiance, radiance}, 0);
}
