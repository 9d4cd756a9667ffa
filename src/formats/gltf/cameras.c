/* Reads glTF cameras. */
#include "formats/gltf/reader.h"

#include "scene/defaults.h"
#include "scene/limits.h"

#include <float.h>
#include <math.h>

/* Reads znear and zfar. Without zfar there is no far clipping plane. */
static void read_clipping(gltf_value lens, rutile_camera_desc *camera) {
    gltf_value zfar = gltf_member(lens, "zfar");
    camera->near = gltf_factor(gltf_member(lens, "znear"), 0, 0, MAX_LENGTH);
    float far = (float)MIN(MAX(gltf_number(zfar, FLT_MAX), 0), FLT_MAX);
    if (far <= camera->near)
        gltf_warn(zfar, "is not beyond znear, and is ignored");
    else if (far < MAX_LENGTH)
        camera->far = far;
}

/* This and read_orthographic return false if the camera is unusable. */

static bool read_perspective(gltf_value source, rutile_camera_desc *camera) {
    gltf_value lens = gltf_required(source, "perspective");
    camera->fov = gltf_degrees(gltf_required(lens, "yfov"), camera->fov);
    camera->aspect = gltf_factor(gltf_member(lens, "aspectRatio"), 0, 0, FLT_MAX);
    read_clipping(lens, camera);
    /* glTF only advises against such a yfov. It usually means that the exporter wrote degrees instead of radians. */
    if (camera->fov >= 180) gltf_warn(source, "is left out: its yfov makes %g degrees", camera->fov);
    return camera->fov < 180;
}

static bool read_orthographic(gltf_value source, rutile_camera_desc *camera) {
    gltf_value lens = gltf_required(source, "orthographic");
    float half_width = fabsf(gltf_factor(gltf_required(lens, "xmag"), 1, -FLT_MAX, FLT_MAX));
    float half_height = fabsf(gltf_factor(gltf_required(lens, "ymag"), 1, -FLT_MAX, FLT_MAX));
    if (half_height == 0) {
        gltf_warn(source, "is left out: its ymag is 0");
        return false;
    }
    camera->projection = RUTILE_PROJECTION_ORTHOGRAPHIC;
    read_clipping(lens, camera);
    camera->height = 2 * half_height;
    camera->aspect = half_width / half_height;
    return true;
}

static rutile_id read_camera(gltf_reader *reader, gltf_value source) {
    static const char *const types[] = {
        [RUTILE_PROJECTION_PERSPECTIVE] = "perspective", [RUTILE_PROJECTION_ORTHOGRAPHIC] = "orthographic"};
    rutile_camera_desc camera = default_camera;
    camera.name = gltf_string(gltf_member(source, "name"), NULL);
    bool is_orthographic =
        gltf_choice(gltf_required(source, "type"), types, COUNT_OF(types)) == RUTILE_PROJECTION_ORTHOGRAPHIC;
    if (!(is_orthographic ? read_orthographic : read_perspective)(source, &camera)) return RUTILE_NONE;

    reader->scene->clips_only_in_place = true;
    rutile_id id = RUTILE_NONE;
    rutile_error cause;
    gltf_check_status(source, scene_add_camera(reader->scene, &camera, &id, &cause), &cause);
    return id;
}

void gltf_read_cameras(gltf_reader *reader) {
    gltf_value cameras = gltf_member(gltf_root(&reader->document), "cameras");
    for (size_t i = 0; i < gltf_length(cameras); i++)
        gltf_read_once(reader, gltf_item(cameras, i), reader->cameras, read_camera);
}

rutile_id gltf_use_camera(gltf_reader *reader, gltf_value reference) {
    return gltf_read_once(reader, gltf_follow(reference, "cameras"), reader->cameras, read_camera);
}
