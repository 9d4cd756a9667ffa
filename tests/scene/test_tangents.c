/* MikkTSpace tangents, against Blender's. */
#include "scene/tangents.h"
#include "support/scenes.h"
#include "support/shading.h"

#include <string.h>

enum { VERTICES = 8, TRIANGLES = 7, CORNERS = 3 * TRIANGLES };

/* A curved fan. Its texture is mirrored across the seam through vertices 3, 0 and 6. */
static const float positions[3 * VERTICES] = {0,  0,   .5f,  1,     0,  0, .5f, 1,  .25f,  0,    1.25f, 0,
                                              -1, .5f, .25f, -.75f, -1, 0, 0,   -1, -.25f, .75f, -.5f,  .25f};
static const float normals[3 * VERTICES] = {0.02683f,  -0.09468f, 0.99515f, 0.44469f,  0.10603f,  0.88939f,
                                            0.00425f,  0.24053f,  0.97063f, -0.16466f, 0.36632f,  0.91580f,
                                            -0.18962f, 0.10867f,  0.97583f, 0.01446f,  -0.45582f, 0.88995f,
                                            0.11394f,  -0.59609f, 0.79479f, 0.19703f,  -0.18578f, 0.96264f};
static const float uvs[2 * VERTICES] = {.125f, .5f,  .75f, .625f, .5f,   .125f, .125f, 0,
                                        .625f, .25f, .5f,  .875f, .125f, 1,     .625f, .75f};
static const uint32_t indices[CORNERS] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7, 0, 7, 1};

/* The tangent of each corner, from Mesh.calc_tangents in Blender 3.4. */
static const float blender_tangents[CORNERS][4] = {
    {0.9854f, 0.1700f, -0.0104f, 1},   {0.8431f, 0.2856f, -0.4556f, 1},    {0.9845f, 0.1693f, -0.0463f, 1},
    {0.9854f, 0.1700f, -0.0104f, 1},   {0.9845f, 0.1693f, -0.0463f, 1},    {0.9861f, 0.0820f, 0.1445f, 1},
    {-0.9849f, -0.1729f, 0.0101f, -1}, {-0.9797f, -0.1684f, -0.1088f, -1}, {-0.9772f, -0.1173f, -0.1768f, -1},
    {-0.9849f, -0.1729f, 0.0101f, -1}, {-0.9772f, -0.1173f, -0.1768f, -1}, {-0.9664f, -0.2349f, -0.1046f, -1},
    {-0.9849f, -0.1729f, 0.0101f, -1}, {-0.9664f, -0.2349f, -0.1046f, -1}, {-0.9720f, -0.2325f, -0.0350f, -1},
    {0.9854f, 0.1700f, -0.0104f, 1},   {0.9883f, 0.1494f, -0.0297f, 1},    {0.9697f, 0.1818f, -0.1634f, 1},
    {0.9854f, 0.1700f, -0.0104f, 1},   {0.9697f, 0.1818f, -0.1634f, 1},    {0.8431f, 0.2856f, -0.4556f, 1}};

static rutile_mesh_desc fan(void) {
    rutile_mesh_desc mesh = rutile_mesh_defaults();
    mesh.vertex_count = VERTICES;
    mesh.triangle_count = TRIANGLES;
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.uvs[0] = uvs;
    mesh.indices = indices;
    return mesh;
}

static void assert_has_blenders_tangents(rutile_mesh_desc mesh) {
    mesh_part part, copy;
    assert_ok(mesh_part_copy(&mesh, &part, &test_error));
    assert_ok(copy_with_tangents(&part, &(rutile_texture){.scale = {1, 1}}, &copy, &test_error));
    for (size_t i = 0; i < CORNERS; i++) {
        assert_near(dvec3_length(part_corner(&copy, i) - part_corner(&part, i)), 0, 0);
        for (size_t c = 0; c < 4; c++)
            assert_near(copy.tangents[4 * (size_t)copy.indices[i] + c], blender_tangents[i][c], 1e-4);
    }
    mesh_part_free(&part);
    mesh_part_free(&copy);
}

TEST(tangents_are_blenders_and_split_at_a_mirrored_seam) { assert_has_blenders_tangents(fan()); }

TEST(tangents_do_not_depend_on_how_corners_share_vertices) {
    float own_positions[CORNERS][3], own_normals[CORNERS][3], own_uvs[CORNERS][2];
    for (size_t i = 0; i < CORNERS; i++) {
        memcpy(own_positions[i], positions + 3 * (size_t)indices[i], sizeof *own_positions);
        memcpy(own_normals[i], normals + 3 * (size_t)indices[i], sizeof *own_normals);
        memcpy(own_uvs[i], uvs + 2 * (size_t)indices[i], sizeof *own_uvs);
    }
    rutile_mesh_desc mesh = fan();
    mesh.vertex_count = CORNERS;
    mesh.indices = NULL;
    mesh.positions = *own_positions;
    mesh.normals = *own_normals;
    mesh.uvs[0] = *own_uvs;
    assert_has_blenders_tangents(mesh);
}

TEST(triangles_without_area_change_no_tangent) {
    uint32_t more[CORNERS + 6] = {[CORNERS] = 0, 1, 1, 4, 4, 4};
    memcpy(more, indices, sizeof indices);
    rutile_mesh_desc mesh = fan();
    mesh.indices = more;
    mesh.triangle_count += 2;
    assert_has_blenders_tangents(mesh);
}

static test_stage stage_fan(bool has_normal_map) {
    rutile_scene *scene = new_scene();
    rutile_material_desc material = lambert(1);
    if (has_normal_map) material.normal_texture.image = add_image(scene, 1, 1, (uint8_t[]){230, 128, 200, 255});
    rutile_mesh_desc mesh = fan();
    mesh.material = add_material(scene, material);
    rutile_id id;
    assert_ok(rutile_scene_add_mesh(scene, &mesh, &id, &test_error));
    place_mesh(scene, id, AFFINE_IDENTITY);
    return stage_for_test(scene, plain_render(1, 1, 1));
}

TEST(a_mapped_normal_is_continuous_across_an_edge) {
    test_stage stage = stage_fan(true);
    vec3 below = shading_along(&stage, xyz(0.5, -1e-4, 2), xyz(0.5, -1e-4, 0)).normal;
    vec3 above = shading_along(&stage, xyz(0.5, 1e-4, 2), xyz(0.5, 1e-4, 0)).normal;
    assert_near(dvec3_length(to_dvec3(above - below)), 0, 1e-3);
    test_stage_free(&stage);
}

TEST(a_mesh_without_a_map_gets_no_tangents) {
    test_stage stage = stage_fan(false);
    assert_true(stage.staged.attributes.count == 0 && stage.staged.vertices.count == VERTICES);
    test_stage_free(&stage);
}
