/* Stages the environment map: the scene's sky, the automatic studio or the light rig's softboxes. */
#include "stage/spectra.h"

/* The studio is laid out for a camera at this azimuth, in degrees. It rotates with the automatic framing. */
#define STUDIO_AZIMUTH 30

/* Makes the staged image its own, so that it may be changed. */
static rutile_status own_sky_texels(staging *s) {
    staged_scene *staged = s->staged;
    staged->digests.sky_texels = 0;
    if (staged->sky_texels.capacity > 0) return RUTILE_OK;
    staged->sky_texels.items = array_copy(staged->sky_texels.items, staged->sky_texels.count, sizeof(float));
    if (!staged->sky_texels.items) return FAIL_MEMORY(s->error);
    staged->sky_texels.capacity = staged->sky_texels.count;
    return RUTILE_OK;
}

static rutile_status tint_sky(staging *s, float kelvins) {
    staged_scene *staged = s->staged;
    vec3 tint;
    TRY(stage_illuminant(s, kelvins, &tint, &staged->job.sky.illuminant));
    TRY(own_sky_texels(s));
    for (size_t i = 0; i < staged->sky_texels.count; i++) staged->sky_texels.items[i] *= tint[i % 3];
    return RUTILE_OK;
}

bool uses_rig_sky(const rutile_scene *scene) {
    return scene->light_rig.struct_size > 0 &&
           (scene->sky.kind == RUTILE_SKY_AUTO || scene->sky.kind == RUTILE_SKY_STUDIO);
}

/* A product studio also follows a model's own camera, since it lights from the front. A scene file's camera is placed
 * for its sky. */
static bool studio_follows_camera(const staging *s) {
    if (product_studio_of(s->studio)) return s->is_auto_framed || scene_is_model(s->scene);
    return s->staged->is_studio && s->is_auto_framed;
}

void rotate_sky(staging *s) {
    scene_sky sky = s->scene->sky;
    if (uses_rig_sky(s->scene))
        sky.rotation -= s->scene->light_rig.turn;
    else if (studio_follows_camera(s))
        sky.rotation += s->azimuth - STUDIO_AZIMUTH;
    sky.rotation += environment_rotation(s);
    s->staged->job.sky.turn = (float)sky_turn(&sky);
}

static void turn_upside_down(const float_image *image) {
    size_t row = 3 * (size_t)image->width;
    for (float *top = image->rgb, *bottom = top + (image->height - 1) * row; top < bottom; top += row, bottom -= row) {
        for (size_t i = 0; i < row; i++) {
            float value = top[i];
            top[i] = bottom[i];
            bottom[i] = value;
        }
    }
}

static rutile_status stage_sky_image(staging *s) {
    scene_sky sky = s->scene->sky;
    staged_scene *staged = s->staged;
    bool is_upside_down = studio_follows_camera(s) && camera_level_of(s) == CAMERA_FAR_UNDER_FLOOR;
    bool is_rig = uses_rig_sky(s->scene), is_painted = is_rig || s->staged->is_studio || is_upside_down;
    if (is_painted) {
        scene_sky painted;
        TRY(sky_make_built_in(s->scene, is_rig ? RUTILE_SKY_SOFTBOX : s->studio, s->threads, &painted, s->error));
        sky.image = painted.image;
        sky.image_digest = painted.image_digest;
    }
    if (is_rig) sky.strength *= s->scene->light_rig.strength;
    BORROW(staged->sky_texels, sky.image.rgb, 3 * (size_t)sky.image.width * sky.image.height);
    staged->digests.sky_texels = sky.image_digest;
    if (is_painted && sky.image_digest == 0)
        staged->sky_texels.capacity = staged->sky_texels.count; /* a capacity marks the array as owned */
    if (is_upside_down && !is_rig) {
        TRY(own_sky_texels(s));
        turn_upside_down(&(float_image){sky.image.width, sky.image.height, staged->sky_texels.items});
    }
    staged->job.sky = (sky_data){.width = sky.image.width, .height = sky.image.height, .strength = sky.strength};
    return sky.temperature != 0 && sky.image.rgb ? tint_sky(s, sky.temperature) : RUTILE_OK;
}

rutile_status stage_sky(staging *s) {
    TRY(stage_sky_image(s));
    return s->staged->job.sky.width > 0 ? stage_sky_sampling(s) : RUTILE_OK;
}
