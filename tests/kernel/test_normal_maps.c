/* In glTF, a normal map's red points to the image's right and its green to the image's top. */
#include "support/scenes.h"
#include "support/shading.h"

static const uint8_t tilted_texel[] = {200, 100, 220, 255};

/* The tangent frame of quad_shape, whose u grows along +X and whose v grows along +Z. */
static const affine quad_frame = {.x = {1, 0, 0}, .y = {0, 0, -1}, .z = {0, 1, 0}};

static rutile_material_desc bumpy(rutile_scene *scene, float scale) {
    rutile_material_desc material = lambert(1);
    material.normal_texture.image = add_image(scene, 1, 1, tilted_texel);
    material.normal_scale = scale;
    return material;
}

/* `axes` has the image's right, its top, and the front's normal. The back has the opposite normal. Destroys the scene.
 */
static void check_normal(rutile_scene *scene, affine axes, double scale) {
    dvec3 tilt = (xyz(tilted_texel[0], tilted_texel[1], tilted_texel[2]) * (2 / 255.0) - 1) * xyz(scale, scale, 1);
    dvec3 expected = dvec3_unit(affine_vector(&axes, tilt));
    test_stage stage = stage_for_test(scene, plain_render(1, 1, 1));
    for (int side = -1; side <= 1; side += 2) {
        vec3 normal = shading_along(&stage, axes.z * (double)side, 0).normal;
        assert_near(dvec3_length(to_dvec3(normal) - expected * (double)side), 0, 1e-5);
    }
    test_stage_free(&stage);
}

TEST(tangents_are_derived_from_the_texture_coordinates) {
    const float scales[] = {1, 0.3f, 0, -2};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        rutile_scene *scene = new_scene();
        add_shape(scene, quad_shape(), bumpy(scene, scales[i]), AFFINE_IDENTITY);
        check_normal(scene, quad_frame, scales[i]);
    }
}

TEST(a_mirrored_image_mirrors_the_normal) {
    rutile_scene *scene = new_scene();
    test_shape quad = quad_shape();
    for (size_t i = 0; i < quad.uvs.count; i += 2) quad.uvs.items[i] = 1 - quad.uvs.items[i];
    add_shape(scene, quad, bumpy(scene, 1), AFFINE_IDENTITY);
    check_normal(scene, pose_within(pose_at(0, xyz(-1, 1, 1)), quad_frame), 1);
}

/* A given tangent points along the quad's v, so that it cannot be mistaken for a derived one. */
static void check_placed(affine pose, bool is_instanced, float bitangent_sign) {
    enum { MANY_TRIANGLES = 40000 };
    static const uint32_t indices[3 * MANY_TRIANGLES] = {0, 1, 2};
    rutile_scene *scene = new_scene();
    rutile_mesh_desc mesh = rutile_mesh_defaults();
    const float tangents[] = {0, 0, 1, bitangent_sign, 0, 0, 1, bitangent_sign, 0, 0, 1, bitangent_sign};
    mesh.vertex_count = 3;
    mesh.triangle_count = is_instanced ? MANY_TRIANGLES : 1;
    mesh.indices = indices;
    mesh.positions = (const float[]){-1, 0, -1, -1, 0, 3, 3, 0, -1};
    mesh.uvs[0] = (const float[]){0, 0, 0, 1, 1, 0};
    mesh.tangents = bitangent_sign != 0 ? tangents : NULL;
    mesh.material = add_material(scene, bumpy(scene, 1));
    rutile_id id;
    assert_ok(rutile_scene_add_mesh(scene, &mesh, &id, &test_error));
    place_mesh(scene, id, pose);
    place_mesh(scene, id, pose_at(10, 1));
    affine given = {.x = {0, 0, 1}, .y = {bitangent_sign, 0, 0}, .z = {0, 1, 0}};
    check_normal(scene, pose_within(pose, mesh.tangents ? given : quad_frame), 1);
}

TEST(given_and_derived_tangents_turn_and_mirror_with_the_mesh) {
    affine turned = pose_turned(xyz(1, 2, 3), 40), flipped = pose_within(turned, pose_at(0, xyz(-1, 1, 1)));
    for (int is_instanced = 0; is_instanced < 2; is_instanced++)
        for (int sign = -1; sign <= 1; sign++) {
            check_placed(turned, is_instanced, (float)sign);
            check_placed(flipped, is_instanced, (float)sign);
        }
}

TEST(without_a_direction_the_map_leaves_the_normal_alone) {
    rutile_scene *scene = new_scene();
    test_shape quad = quad_shape();
    for (size_t i = 0; i < quad.uvs.count; i++) quad.uvs.items[i] = 0;
    add_shape(scene, quad, bumpy(scene, 1), AFFINE_IDENTITY);
    check_normal(scene, quad_frame, 0);
}
