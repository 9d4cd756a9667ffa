/* Rebuilds a pixel's hit point from its distance AOV, and looks up the scene's node there. */
#include "render/pick.h"

#include "base/error.h"
#include "kernel/camera/camera.h"
#include "scene/pick.h"

/* The search radius around a hit, relative to its distances from the camera and the scene's centre. It is well above
 * float rounding. */
#define RELATIVE_TOLERANCE 1e-4

static dvec3 as_double(vec3 a) { return (dvec3){a.x, a.y, a.z}; }

pinhole_ray pinhole_ray_at(const camera_data *camera, uint32_t x, uint32_t y) {
    scene_view view = {.job.camera = *camera};
    view.job.camera.lens_radius = 0;
    camera_ray ray = camera_ray_at(&view, v2((float)x, (float)y) + 0.5f, 0);
    return (pinhole_ray){as_double(ray.origin), as_double(ray.direction), camera_slant(&view, ray.direction)};
}

static dvec3 point_seen(const rutile_picture *picture, uint32_t x, uint32_t y, float distance) {
    work_unit window = picture->film.pixels.window;
    pinhole_ray ray = pinhole_ray_at(&picture->camera, window.x + x, window.y + y);
    return ray.origin + ray.direction * (distance - picture->camera.near * ray.slant);
}

rutile_status picture_pick(const rutile_picture *picture, const rutile_scene *scene, uint32_t x, uint32_t y,
                           rutile_pick *pick, rutile_error *error) {
    const film *f = &picture->film;
    if (!film_holds(f, RUTILE_AOV_ID) || picture->shot.width == 0)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "picking needs a render whose `aovs` ask for RUTILE_AOV_ID");
    if (x >= f->pixels.window.width || y >= f->pixels.window.height)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "the picture has no pixel %u,%u", x, y);
    *pick = (rutile_pick){sizeof *pick, RUTILE_NONE, RUTILE_NONE, .object_name = "", .material_name = ""};
    size_t index = (size_t)y * f->pixels.window.width + x;
    uint32_t id = (uint32_t)film_aov(f, index, RUTILE_AOV_ID).x;
    if (id == 0) return RUTILE_OK;

    float distance = film_aov(f, index, RUTILE_AOV_DISTANCE).x;
    dvec3 point = point_seen(picture, x, y, distance), in_scene = point + picture->centre;
    for (int axis = 0; axis < 3; axis++) pick->point[axis] = in_scene[axis];
    pick->depth = film_aov(f, index, RUTILE_AOV_DEPTH).x;
    if (id <= scene->materials.count) pick->material = id - 1;
    const char *name = scene_material(scene, pick->material)->name;
    if (name) pick->material_name = name;

    const camera_data *camera = &picture->camera;
    affine view = {
        as_double(camera->right_axis.xyz), as_double(camera->up_axis.xyz), -as_double(camera->forward.xyz), {0, 0, 0}};
    scene_layout layout;
    TRY(layout_create_facing(scene, &view, &layout, error));
    pick->node =
        layout_find_node(&layout, in_scene, RELATIVE_TOLERANCE * (distance + dvec3_length(point)), pick->material);
    layout_free(&layout);
    if (pick->node != RUTILE_NONE) pick->object_name = scene_object_name(scene, pick->node);
    return RUTILE_OK;
}
