/* Three-point lighting: the key, fill and rim lights. Their positions are for a model 2 units across, in Blender's axes
 * (Z up). */
#include "scene/defaults.h"
#include "stage/steps.h"

#include <string.h>

#define HEIGHT_OVER_WIDTH 0.6f
#define SECOND_RIM_SHARE 0.8f
#define TARGET ((dvec3){0, 0.1, 0})

typedef struct softbox {
    const float *from, *color;
    float power, width;
} softbox;

static bool place_softbox(staging *s, softbox box, rutile_light_desc *light) {
    dbox bounds = s->subject;
    dvec3 size = bounds.high - bounds.low, from = {box.from[0], box.from[2], -box.from[1]};
    double scale = 0.5 * MAX(MAX(size.x, size.y), size.z);
    *light = default_light;
    light->kind = RUTILE_LIGHT_RECT;
    light->visible = false;
    light->intensity = (float)(box.power * dvec3_dot(from, from) * scale * scale);
    light->size[0] = (float)(box.width * scale);
    light->size[1] = HEIGHT_OVER_WIDTH * light->size[0];
    memcpy(light->color, box.color, sizeof light->color);

    dvec3 back = dvec3_unit(from - TARGET), right = dvec3_unit(dvec3_cross((dvec3){0, 1, 0}, back));
    dvec3 foot = dbox_centre(&bounds);
    foot.y = bounds.low.y;
    affine pose = {right, dvec3_cross(back, right), back, foot + from * scale};
    return ARRAY_PUSH(s->layout.lights, (placed_light){light, rotated_about_y(&pose, foot, environment_rotation(s))});
}

rutile_status stage_light_rig(staging *s) {
    const rutile_rig_desc *rig = &s->scene->light_rig;
    if (rig->struct_size == 0 || s->layout.meshes.count == 0) return RUTILE_OK;
    const softbox boxes[RIG_LIGHTS] = {
        {rig->key_from, rig->key_color, rig->key, 3},
        {(const float[]){3, -1.2f, 2.2f}, default_light.color, rig->fill, 2.4f},
        {(const float[]){0.6f, 3.4f, 2.6f}, rig->rim_color[0], rig->rim, 2},
        {(const float[]){-0.8f, 3.2f, 2.4f}, rig->rim_color[1], rig->has_second_rim ? SECOND_RIM_SHARE * rig->rim : 0,
         2},
    };
    for (int i = 0; i < RIG_LIGHTS; i++)
        if (!place_softbox(s, boxes[i], &s->rig_lights[i])) return FAIL_MEMORY(s->error);
    return RUTILE_OK;
}
