/* Gets shading inputs and BSDFs from a staged test scene. */
#include "support/shading.h"

#include "kernel/material/inputs.h"
#include "kernel/trace/compressed_bvh.h"
#include "support/scenes.h"

const scene_view every_feature = {.job.features = ALL_FEATURES};

shading_inputs shading_along(const test_stage *stage, dvec3 from, dvec3 target) {
    const scene_view *scene = &stage->view;
    ray_query ray = {
        .origin = staged_point(stage, from), .direction = to_vec3(dvec3_unit(target - from)), .t_max = FAR};
    ray_hit hit = compressed_bvh_trace(scene, ray, false, &NO_OPTICAL_DEPTH);
    assert_int_not_equal(hit.triangle, NONE);
    mesh_point point = mesh_point_of(scene, hit, ray.origin, ray.direction);
    surface_point surface = surface_at(scene, point, hit, ray.origin, ray.direction);
    uint material = material_of(scene, point);
    shading_inputs inputs = shading_inputs_at(scene, material, point, hit.instance, surface);
    if (scene->parts[point.triangle.w].medium != NONE) inputs.eta = surface.is_backfacing ? 1 / inputs.ior : inputs.ior;
    return inputs;
}

bsdf material_bsdf(rutile_material_desc material, dvec3 wo, dvec3 normal) {
    test_shape plane = quad_shape();
    plane.is_smooth = true;
    for (size_t i = 0; i < plane.normals.count; i++) plane.normals.items[i] = (float)normal[i % 3];
    rutile_scene *scene = new_scene();
    add_shape(scene, plane, material, AFFINE_IDENTITY);
    test_stage stage = stage_for_test(scene, plain_render(1, 1, 1));
    shading_inputs inputs = shading_along(&stage, wo, 0);
    bsdf result = bsdf_from(&stage.view, &inputs, v3(0, wo.y < 0 ? -1 : 1, 0), to_vec3(wo));
    test_stage_free(&stage);
    return result;
}
