/* Where every surface emits with a radiance of 1 and has the albedo a, a limit of n gives 1 + a + ... + a^(n+1). */
#include "support/renders.h"
#include "support/scenes.h"

#define UNLIMITED RUTILE_MAX_BOUNCES

static dvec3 series(dvec3 albedo, uint32_t limit) {
    dvec3 sum = 1;
    for (uint32_t scattering = 0; scattering <= limit; scattering++) sum = 1 + albedo * sum;
    return sum;
}

static dvec3 mean_within(rutile_scene *scene, rutile_bounces limits) {
    uint32_t longest = MIN(limits.total, MAX(MAX(limits.diffuse, limits.glossy), limits.transmission));
    rutile_render_desc desc = plain_render(16, 16, longest > 4 ? 1024 : 128); /* long paths are noisy */
    desc.bounces = limits;
    dvec3 mean = render_mean(scene, desc);
    rutile_scene_destroy(scene);
    return mean;
}

static rutile_scene *emissive_box(rutile_material_desc walls) {
    rutile_scene *scene = new_scene();
    add_shape(scene, box_shape(), emissive(walls, 1), pose_at(0, xyz(1, 0.8, 1.3)));
    add_camera(scene, 90, pose_looking(xyz(0.2, 0.1, 0.4), xyz(1, 1, -1)));
    return scene;
}

/* Sheets that pass all light straight on, one behind the other. */
static rutile_scene *emissive_sheets(int count) {
    rutile_scene *scene = new_scene();
    rutile_material_desc clear = emissive(thin_glass(0), 1);
    clear.specular = 0;
    for (int i = 0; i < count; i++) add_shape(scene, quad_shape(), clear, pose_at(xyz(0, -i, 0), 10));
    add_camera(scene, 10, pose_looking(xyz(0, 1, 0), 0));
    return scene;
}

TEST(the_closed_box_sums_its_series) {
    const uint32_t limits[] = {0, 1, 2, 3, 6, UNLIMITED};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        rutile_scene *scene = emissive_box(tinted(lambert(1), 0.7f, 0.5f, 0.2f));
        assert_color(mean_within(scene, (rutile_bounces){limits[i], UNLIMITED, UNLIMITED, UNLIMITED}),
                     series(xyz(0.7, 0.5, 0.2), limits[i]), 0.005);
    }
}

TEST(russian_roulette_ends_paths_long_before_the_limit) {
    rutile_scene *scene = emissive_box(lambert(0.5f));
    rutile_render_desc desc = plain_render(16, 16, 16);
    rutile_picture *picture;
    assert_ok(rutile_render(scene, &desc, &picture, &test_error));
    const rutile_stats *stats = rutile_picture_stats(picture);
    assert_in_range(stats->rays, 2 * stats->paths, 20 * stats->paths);
    rutile_picture_destroy(picture);
    rutile_scene_destroy(scene);
}

TEST(diffuse_bounces_have_their_own_limit) {
    for (uint32_t limit = 0; limit <= 4; limit += 2)
        assert_color(mean_within(emissive_box(lambert(0.75f)), (rutile_bounces){UNLIMITED, limit, 0, 0}),
                     series(0.75, limit), 0.005);
}

TEST(glossy_bounces_have_their_own_limit) {
    for (uint32_t limit = 0; limit <= 4; limit += 2) {
        rutile_bounces limits = {UNLIMITED, 0, limit, 0};
        assert_color(mean_within(emissive_box(metal(0)), limits), series(1, limit), 1e-4);
        assert_color(mean_within(emissive_box(metal(0.5f)), limits), series(1, limit), 0.01);
    }
}

TEST(transmissions_have_their_own_limit) {
    for (uint32_t limit = 0; limit <= 4; limit += 2)
        assert_color(mean_within(emissive_sheets(10), (rutile_bounces){UNLIMITED, 0, 0, limit}), series(1, limit),
                     1e-4);
}

TEST(the_total_limits_every_kind_together) {
    rutile_bounces limits = {3, UNLIMITED, UNLIMITED, UNLIMITED};
    assert_color(mean_within(emissive_box(plastic(0.4f)), limits), series(1, limits.total), 0.01);
    assert_color(mean_within(emissive_sheets(10), limits), series(1, limits.total), 1e-4);
}
