/* Builds the scene that has a little of everything. */
#include "support/assorted.h"

static rutile_id add_noise_image(rutile_scene *scene, uint8_t least, uint8_t most) {
    enum { SIDE = 8 };
    uint8_t rgba[4 * SIDE * SIDE];
    random_stream random = {least};
    for (size_t i = 0; i < sizeof rgba; i++) rgba[i] = (uint8_t)random_between(&random, least, most);
    return add_image(scene, SIDE, SIDE, rgba);
}

static void add_meshes(rutile_scene *scene, affine pose, float scale) {
    rutile_material_desc ground = plastic(0.5f), amber = solid_glass(0, 1.5f);
    ground.base_color_texture.image = ground.metallic_roughness_texture.image = add_noise_image(scene, 60, 220);
    ground.normal_texture.image = add_noise_image(scene, 130, 200);
    ground.normal_scale = 0.4f;
    amber.attenuation_color[2] = 0.3f;
    amber.attenuation_distance = scale;
    rutile_material_desc lace = with_alpha(translucent(with_sheen(lambert(0.7f), 0.5f), 0.3f), RUTILE_ALPHA_MASK, 1);
    lace.base_color_texture.image = add_noise_image(scene, 0, 255);
    add_shape(scene, quad_shape(), ground, pose_within(pose, pose_at(0, 4)));

    const rutile_material_desc materials[] = {dispersive(amber, 15),
                                              brushed(tinted(metal(0.3f), 0.9f, 0.7f, 0.3f), 0.6f, 20),
                                              solid_glass(0.3f, 1.7f),
                                              with_thin_film(thin_glass(0.2f), 1.4f, 300),
                                              metal(0),
                                              lace,
                                              with_alpha(lambert(0.4f), RUTILE_ALPHA_BLEND, 0.5f)};
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        dvec3 centre = xyz(0.6 * (double)i - 1.8, 0.45, i % 2 ? -0.5 : 0.5);
        add_shape(scene, sphere_shape(4, i % 3 != 2), materials[i], pose_within(pose, pose_at(centre, 0.4)));
    }

    rutile_id block = add_mesh(scene, shape_with_degenerate_triangles(box_shape()),
                               coated(tinted(plastic(0.4f), 0.2f, 0.4f, 0.8f), 0.1f));
    for (int i = 0; i < 3; i++) {
        affine own = pose_at(xyz(1.5 * (i - 1), 0.7, -2), xyz(i == 1 ? -0.5 : 0.4, 0.6, 0.2));
        place_mesh(scene, block, pose_within(pose, pose_within(pose_turned(xyz(0, 1, 0), 10 * i), own)));
    }
}

static void add_shapes_and_media(rutile_scene *scene, affine pose, float scale) {
    rutile_content_desc label = rutile_content_defaults();
    label.image = add_noise_image(scene, 1, 255);
    label.emboss = 0.5f;
    rutile_material_desc labelled = thin_glass(0), halved = with_shadow(plastic(0.5f), RUTILE_SHADOW_NONE);
    labelled.content = add_content(scene, label);
    halved.one_sided = true;
    const rutile_material_desc materials[] = {labelled, halved,
                                              with_subsurface(tinted(plastic(0.4f), 0.9f, 0.6f, 0.5f), 0.05f * scale),
                                              with_shadow(lambert(1), RUTILE_SHADOW_ONLY), emissive(lambert(0.5f), 1)};
    for (int kind = 1; kind < SHAPE_KINDS; kind++)
        add_exact_shape(scene, sample_shape(scene, kind), materials[kind % COUNT_OF(materials)],
                        pose_within(pose, pose_at(xyz(0.4 * (kind - 6), 0.25, 1.3), 0.2)));
    rutile_material_desc haze = lambert(1);
    haze.fog = 0.5f / scale;
    add_shape(scene, box_shape(), haze, pose_within(pose, pose_at(xyz(-1, 1.2, 0), 0.6)));
    rutile_light_desc panel = white_light(RUTILE_LIGHT_DISC, scale * scale);
    panel.radius = 0.4f * scale;
    add_light(scene, panel, pose_within(pose, pose_looking(xyz(2, 1.5, 0), 0)));
}

static void add_lights(rutile_scene *scene, affine pose, float scale) {
    add_shape(scene, quad_shape(), emissive(lambert(0), 4), pose_within(pose, pose_at(xyz(0.5, 2.5, 0), 0.6)));
    add_light(scene, white_light(RUTILE_LIGHT_POINT, 3 * scale * scale), pose_within(pose, pose_at(xyz(-2, 2, 2), 1)));
    add_light(scene, white_light(RUTILE_LIGHT_SPOT, 6 * scale * scale),
              pose_within(pose, pose_looking(xyz(2, 3, 1), 0)));
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 0.7f), pose_within(pose, pose_looking(xyz(-1, 2, 1), 0)));
    const float sky[] = {0.2f, 0.3f, 0.6f, 0.9f, 0.8f, 0.6f, 0.1f, 0.1f, 0.1f, 0.3f, 0.2f, 0.1f};
    set_sky_image(scene, 2, 2, sky, 20);
}

rutile_scene *assorted_scene(affine pose) {
    rutile_scene *scene = new_scene();
    float scale = (float)dvec3_length(pose.x);
    add_meshes(scene, pose, scale);
    add_shapes_and_media(scene, pose, scale);
    add_lights(scene, pose, scale);
    add_camera(scene, 40, pose_within(pose, pose_looking(xyz(0.3, 2, 5), xyz(0, 0.5, 0))));
    return scene;
}
