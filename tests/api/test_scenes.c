/* What the header promises about scenes and pictures. */
#include "base/parallel.h"
#include "support/assorted.h"
#include "support/renders.h"

#include <string.h>

TEST(a_description_counts_placements_through_the_tree_of_nodes) {
    rutile_scene *scene = new_scene();
    rutile_id mesh = add_shape(scene, box_shape(), lambert(1), AFFINE_IDENTITY);
    rutile_node_desc parent = rutile_node_defaults(), child = rutile_node_defaults();
    parent.matrix[0] = 2;
    child.matrix[12] = 3;
    child.mesh = mesh;
    assert_ok(rutile_scene_add_node(scene, &parent, &child.parent, &test_error));
    assert_ok(rutile_scene_add_node(scene, &child, NULL, &test_error));
    add_light(scene, rutile_light_defaults(), AFFINE_IDENTITY);
    add_camera(scene, 40, AFFINE_IDENTITY);
    const rutile_scene_info *info;
    assert_ok(rutile_scene_describe(scene, &info, &test_error));
    assert_true(info->triangles == 2 * 12 && info->instances == 2 && info->materials == 1);
    assert_true(info->lights == 1 && info->cameras == 1 && info->warning_count == 0);
    assert_string_equal(info->camera_names[0], "");
    const double bounds[2][3] = {{-1, -1, -1}, {2 * (3 + 1), 1, 1}};
    assert_memory_equal(info->bounds, bounds, sizeof bounds);
    rutile_scene_destroy(scene);
}

TEST(the_scene_keeps_its_own_copy_of_pixels) {
    rutile_scene *scene = new_scene();
    float rgb[] = {1, 2, 3};
    uint8_t rgba[] = {255, 0, 255, 255};
    set_sky_image(scene, 1, 1, rgb, 0);
    rutile_material_desc material = emissive(lambert(0), 1);
    material.emission_texture.image = add_image(scene, 1, 1, rgba);
    add_shape(scene, quad_shape(), material, AFFINE_IDENTITY);
    memset(rgb, 0, sizeof rgb);
    memset(rgba, 0, sizeof rgba);
    assert_color(radiance_along(scene, leaning(0), 0, 1), xyz(1, 0, 1), 1e-6);
    assert_color(radiance_along(scene, leaning(0), 2 * leaning(0), 1), xyz(1, 2, 3), 1e-6);
    rutile_scene_destroy(scene);
}

TEST(meshes_that_are_empty_or_scaled_to_nothing_do_no_harm) {
    rutile_scene *scene = new_scene();
    set_uniform_sky(scene, 1);
    rutile_mesh_desc empty = rutile_mesh_defaults();
    empty.positions = (const float[]){0, 0, 0};
    rutile_id id;
    assert_ok(rutile_scene_add_mesh(scene, &empty, &id, &test_error));
    place_mesh(scene, id, AFFINE_IDENTITY);
    id = add_shape(scene, shape_with_degenerate_triangles(sphere_shape(2, true)), lambert(0), pose_at(0, 0));
    place_mesh(scene, id, pose_at(0, xyz(1, 0, 0)));
    add_shape(scene, box_shape(), emissive(lambert(0), 5), pose_at(0, 0));
    assert_color(render_mean(scene, plain_render(8, 8, 4)), 1, 1e-6);
    rutile_scene_destroy(scene);
}

enum { RENDERS = 3 };

typedef struct shared_scene {
    rutile_scene *scene;
    rutile_picture *pictures[RENDERS];
} shared_scene;

static void render_shared(void *context, size_t index) {
    shared_scene *shared = context;
    rutile_render_desc desc = plain_render(24, 16, 8);
    rutile_render(shared->scene, &desc, &shared->pictures[index], NULL);
}

TEST(several_threads_may_render_one_scene) {
    shared_scene shared = {.scene = assorted_scene(AFFINE_IDENTITY)};
    parallel_for(RENDERS, RENDERS, render_shared, &shared);
    test_picture alone = render_picture(shared.scene, plain_render(24, 16, 8));
    rutile_scene_destroy(shared.scene);
    for (int i = 0; i < RENDERS; i++) {
        assert_non_null(shared.pictures[i]);
        assert_string_equal(rutile_picture_stats(shared.pictures[i])->film_hash, alone.film_hash);
        rutile_picture_destroy(shared.pictures[i]);
    }
    picture_free(&alone);
}

TEST(the_list_of_devices_starts_with_the_cpu_and_has_an_end) {
    rutile_device_list *list;
    assert_ok(rutile_device_list_create(&list, &test_error));
    assert_string_equal(rutile_device_list_get(list, 0)->id, "cpu");
    assert_null(rutile_device_list_get(list, 0)->problem);
    assert_non_null(strstr(rutile_device_list_get(list, 1)->id, "cuda"));
    assert_null(rutile_device_list_get(list, UINT32_MAX));
    rutile_device_list_destroy(list);
}
