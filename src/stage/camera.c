/* Sets up the kernel's camera: one of the scene's cameras, or the automatic framing, with the render's overrides. */
#include "base/numbers.h"
#include "stage/look.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_SIDE 1024
#define FILTER_RADIUS 1.1f /* in pixels; a standard deviation of 0.39, where the box filter has 0.29 */

static rutile_status fail_unknown_camera(const staging *s) {
    char known[600] = "";
    for (size_t i = 0, used = 0; i < s->layout.cameras.count && used < sizeof known; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%zu \"%s\"", i ? ", " : "", i,
                                 placed_camera_name(&s->layout.cameras.items[i]));
    return FAIL(s->error, RUTILE_BAD_ARGUMENT, "%s has no camera \"%s\": it has %s", scene_title(s->scene),
                s->desc->camera, *known ? known : "none");
}

/* Finds the camera that the render asks for, by name or else by index. `*camera` is NULL if the scene has none. */
static rutile_status find_camera(const staging *s, const placed_camera **camera) {
    const char *wanted = s->desc->camera;
    const placed_camera *cameras = s->layout.cameras.items;
    size_t count = s->layout.cameras.count;
    *camera = count > 0 ? cameras : NULL;
    if (!wanted) return RUTILE_OK;
    for (size_t i = 0; i < count && *wanted; i++) {
        *camera = &cameras[i];
        if (strcmp(placed_camera_name(*camera), wanted) == 0) return RUTILE_OK;
        if (cameras[i].node_name && strcmp(cameras[i].node_name, wanted) == 0) return RUTILE_OK;
    }
    uint32_t index;
    if (!parse_integer(wanted, &index) || index >= count) return fail_unknown_camera(s);
    *camera = &cameras[index];
    return RUTILE_OK;
}

/* A backplate gives the frame its shape, so that none of it is cut off. `camera_aspect` is 0 if there is none. */
static double default_aspect(const staging *s, double camera_aspect, rutile_projection projection) {
    const backplate *plate = &s->scene->finish_files.backplate;
    if (plate->rgb && projection != RUTILE_PROJECTION_EQUIRECT) return (double)plate->width / plate->height;
    return camera_aspect > 0 ? camera_aspect : (projection == RUTILE_PROJECTION_EQUIRECT ? 2 : 1);
}

static void choose_resolution(staging *s, double aspect) {
    uint32_t width = s->desc->width, height = s->desc->height;
    if (width == 0) {
        width = (uint32_t)MAX(1, DEFAULT_SIDE * MIN(aspect, 1) + 0.5);
        height = (uint32_t)MAX(1, DEFAULT_SIDE / MAX(aspect, 1) + 0.5);
    }
    s->staged->shot = (rutile_shot){.width = width, .height = height};
    double scale = 1;
    if (s->desc->fit_width > 0) scale = MIN(scale, (double)s->desc->fit_width / width);
    if (s->desc->fit_height > 0) scale = MIN(scale, (double)s->desc->fit_height / height);
    s->staged->job.frame_width = (uint32_t)MAX(1, width * scale + 0.5);
    s->staged->frame_height = (uint32_t)MAX(1, height * scale + 0.5);
}

/* How far the camera can move forwards before its plane touches a box; negative if it must move back. */
static double distance_to_box(const staging *s, const camera_view *view, const dbox *box) {
    double gap = INFINITY;
    for (int corner = 0; corner < 8; corner++)
        gap = MIN(gap, dvec3_dot(view->pose.z, view->pose.origin + s->centre - dbox_corner(box, corner)));
    return gap;
}

/* True if the whole scene is nearer than the near plane. KeyShot writes such planes, in the unit of the scaled node. */
static bool clips_everything(const staging *s, const camera_view *view) {
    camera_view from_behind = {.pose = {.z = -view->pose.z, .origin = view->pose.origin}};
    return s->layout.meshes.count > 0 && view->lens.near > -distance_to_box(s, &from_behind, &s->layout.bounds);
}

/* As distance_to_box, for the subject's ground. Orthographic rays may also start anywhere above the ground. */
static double distance_to_ground(const staging *s, const camera_view *view) {
    const dbox *ground = &s->found_subject.ground;
    if (dbox_is_empty(ground) || view->pose.z.y <= 0) return INFINITY;
    double lowest_ray = view->pose.origin.y + s->centre.y - 1.1 * view->half_height * fabs(view->pose.y.y);
    double margin = 0.1 * dvec3_length(s->subject.high - s->subject.low);
    return MAX((lowest_ray - ground->high.y) / view->pose.z.y, distance_to_box(s, view, ground)) - margin;
}

/* Moves an orthographic camera to just in front of the scene. The view is the same, and floats are more precise
 * there. */
static void advance_orthographic_camera(const staging *s, camera_view *view) {
    double gap = 0;
    if (s->layout.meshes.count > 0) {
        const dbox *box = s->is_auto_framed ? &s->subject : &s->layout.bounds;
        dvec3 eye = view->pose.origin + s->centre;
        gap = distance_to_box(s, view, box) - 0.1 * dvec3_length(box->high - box->low);
        for (size_t i = 0; i < s->own_lights; i++) {
            const placed_light *l = &s->layout.lights.items[i];
            if (l->light->kind == RUTILE_LIGHT_RECT || l->light->kind == RUTILE_LIGHT_DISC)
                gap = MIN(gap, dvec3_dot(view->pose.z, eye - l->to_world.origin) - l->light->radius -
                                   l->light->size[0] - l->light->size[1]);
        }
    }
    /* A look only zooms an auto-framed orthographic view. */
    if (!s->is_auto_framed || !look_aims(&s->desc->look)) gap = MAX(gap, view->lens.near);
    if (s->is_auto_framed) gap = MIN(gap, distance_to_ground(s, view));
    view->pose.origin -= view->pose.z * gap;
    view->lens.near = (float)MAX(gap, 0);
}

/* Changes the projection, and keeps the view's size at the depth of the scene's centre. */
static void change_projection(const staging *s, rutile_projection projection, camera_view *view) {
    bool was_parallel = view->projection == RUTILE_PROJECTION_ORTHOGRAPHIC;
    dvec3 middle = s->layout.meshes.count > 0 ? 0 : view->pose.origin - view->pose.z;
    double depth = MAX(dvec3_dot(view->pose.z, view->pose.origin - middle), 1e-12);
    if (was_parallel != (projection == RUTILE_PROJECTION_ORTHOGRAPHIC))
        view->half_height *= was_parallel ? 1 / depth : depth;
    view->projection = projection;
}

/* The factor by which the vertical field of view grows, so that a frame narrower than the camera's aspect ratio keeps
 * the horizontal one. It is 1 if the two match to the nearest pixel. */
static double height_scale_to_fit_width(const staging *s, double aspect) {
    double width = s->staged->shot.width, height = s->staged->shot.height;
    return width + 0.5 < aspect * (height - 0.5) ? aspect * height / width : 1;
}

/* The view of a scene camera. Its node's scale is ignored. */
static rutile_status view_of_camera(const staging *s, const placed_camera *camera, camera_view *result) {
    dvec3 back = dvec3_unit(camera->to_world.z), right = dvec3_unit(dvec3_cross(camera->to_world.y, back));
    if (dvec3_length(right) == 0)
        return FAIL(s->error, RUTILE_BAD_ARGUMENT, "%s: camera \"%s\" is scaled to nothing, so it has no direction",
                    scene_title(s->scene), placed_camera_name(camera));
    *result = (camera_view){{right, dvec3_cross(back, right), back, camera->to_world.origin - s->centre},
                            tan_half_angle(camera->camera->fov),
                            camera->camera->projection,
                            *camera->camera};
    if (result->projection == RUTILE_PROJECTION_ORTHOGRAPHIC) result->half_height = 0.5 * camera->camera->height;
    return RUTILE_OK;
}

static camera_data camera_from(const camera_view *view, double width, double height) {
    const affine *pose = &view->pose;
    const rutile_camera_desc *lens = &view->lens;
    vec2 sheet = circle_point(lens->polariser / 360);
    double pixel = 2 * view->half_height / height;
    dvec3 middle = view->projection == RUTILE_PROJECTION_ORTHOGRAPHIC ? 0 : -pose->z;
    return (camera_data){
        .origin = to_vec4(pose->origin),
        .forward = to_vec4(-pose->z),
        .top_left = to_vec4(pose->y * (view->half_height * (1 + lens->shift[1])) -
                            pose->x * (0.5 * width * pixel * (1 - lens->shift[0])) + middle),
        .right = to_vec4(pose->x * pixel),
        .down = to_vec4(pose->y * -pixel),
        .right_axis = to_vec4(pose->x),
        .up_axis = to_vec4(pose->y),
        .polariser = lens->has_polariser ? with_w(to_vec4(pose->x * sheet.x + pose->y * sheet.y).xyz, 1) : 0,
        .media = NONE,
        .pixel_size = v2((float)(1 / width), (float)(1 / height)),
        .lens_radius = view->projection == RUTILE_PROJECTION_PERSPECTIVE ? 0.5f * lens->aperture : 0,
        .focus = lens->focus,
        .near = lens->near,
        .depth = lens->far > 0 ? k_clamp(lens->far - lens->near, 0, FAR) : FAR,
        .projection = (uint)view->projection,
    };
}

static void describe_view(const staging *s, const camera_view *view, double aspect, rutile_shot *shot) {
    for (int axis = 0; axis < 3; axis++) {
        shot->origin[axis] = view->pose.origin[axis] + s->centre[axis];
        shot->right[axis] = view->pose.x[axis];
        shot->up[axis] = view->pose.y[axis];
        shot->forward[axis] = -view->pose.z[axis];
    }
    shot->half_width = view->half_height * aspect;
    shot->half_height = view->half_height;
    shot->shift[0] = view->lens.shift[0] * shot->half_width;
    shot->shift[1] = view->lens.shift[1] * shot->half_height;
}

/* Makes the automatic framing look in the camera's direction. */
static void take_side_of(const placed_camera *camera, staging *s) {
    vec3 back = to_vec4(dvec3_unit(camera->to_world.z)).xyz;
    s->azimuth = 360 * atan2_turns(back.x, back.z);
    s->elevation = 360 * atan2_turns(back.y, k_sqrt(back.x * back.x + back.z * back.z));
}

rutile_status stage_camera(staging *s) {
    const placed_camera *camera;
    TRY(find_camera(s, &camera));
    const placed_camera *lens = camera; /* its polariser also applies to the automatic framing */
    if (s->desc->orbit || (s->desc->turntable && !s->desc->camera && !scene_has_own_set(s->scene))) camera = NULL;
    s->azimuth = s->desc->azimuth;
    s->elevation = s->desc->elevation;
    if (camera && (s->desc->fill > 0 || s->desc->span > 0) && !s->desc->look.has_from) {
        take_side_of(camera, s);
        camera = NULL;
    }
    s->is_auto_framed = !camera;
    rutile_projection own = camera ? camera->camera->projection : RUTILE_PROJECTION_PERSPECTIVE;
    rutile_projection projection = s->desc->projection == RUTILE_PROJECTION_OF_CAMERA ? own : s->desc->projection;
    double aspect =
        camera && (projection == own || projection != RUTILE_PROJECTION_EQUIRECT) ? camera->camera->aspect : 0;
    choose_resolution(s, default_aspect(s, aspect, projection));
    double width = s->staged->job.frame_width, height = s->staged->frame_height;

    const rutile_look *look = &s->desc->look;
    camera_view view = default_framing_view(width / height, projection);
    double height_scale = own == RUTILE_PROJECTION_EQUIRECT ? 1 : height_scale_to_fit_width(s, aspect);
    double tan_half_fov = camera ? height_scale * tan_half_angle(camera->camera->fov) : view.half_height;
    if (look->fov > 0) tan_half_fov = tan_half_angle(look->fov);
    if (camera)
        TRY(view_of_camera(s, camera, &view));
    else if (!look->has_from)
        view = frame_whole_scene(s, width / height, projection);
    if (camera) s->azimuth = azimuth_of(&view);
    view.half_height =
        view.projection == RUTILE_PROJECTION_ORTHOGRAPHIC ? height_scale * view.half_height : tan_half_fov;
    view.lens.shift[1] /= (float)height_scale;
    if (look_aims(look)) {
        view.projection = projection;
        TRY(look_at(s, tan_half_fov, &view));
    }
    if (s->scene->clips_only_in_place && (look->has_from || clips_everything(s, &view)))
        view.lens.near = view.lens.far = 0;
    apply_focus(s, &view);
    if (lens) {
        view.lens.has_polariser = lens->camera->has_polariser;
        view.lens.polariser = lens->camera->polariser;
    }
    if (s->desc->turntable)
        view.pose = rotated_about_y(&view.pose, camera ? 0 : subject_centre(s), s->desc->turntable_angle);
    change_projection(s, projection, &view);
    s->staged->shot.projection = projection;
    if (projection == RUTILE_PROJECTION_PERSPECTIVE && look->fov > 0) view.half_height = tan_half_fov;
    if (own == RUTILE_PROJECTION_ORTHOGRAPHIC && projection != own) tan_half_fov = view.half_height;
    s->staged->uses_fov =
        projection != RUTILE_PROJECTION_ORTHOGRAPHIC || look_aims(look) || (camera && own != projection);
    s->staged->shot.look = look_of_view(s, &view, tan_half_fov, width / height);
    if (projection == RUTILE_PROJECTION_ORTHOGRAPHIC) advance_orthographic_camera(s, &view);
    describe_view(s, &view, width / height, &s->staged->shot);
    s->staged->job.camera = camera_from(&view, width, height);
    if (s->desc->quality != RUTILE_QUALITY_REFERENCE) s->staged->job.camera.filter_radius = FILTER_RADIUS;
    return RUTILE_OK;
}
