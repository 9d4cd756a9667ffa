/* Reads the lights of KHR_lights_punctual. */
#include "formats/gltf/reader.h"

#include "scene/defaults.h"

#include <float.h>

#define MAX_CONE_DEGREES 90

static void read_cone(gltf_value spot, rutile_light_desc *light) {
    float outer = gltf_degrees(gltf_member(spot, "outerConeAngle"), 45);
    float inner = gltf_degrees(gltf_member(spot, "innerConeAngle"), 0);
    light->outer_cone = MIN(MAX(outer, 0), MAX_CONE_DEGREES);
    light->inner_cone = MIN(MAX(inner, 0), light->outer_cone);
}

static rutile_id read_light(gltf_reader *reader, gltf_value source) {
    static const char *const types[] = {
        [RUTILE_LIGHT_POINT] = "point", [RUTILE_LIGHT_SPOT] = "spot", [RUTILE_LIGHT_DIRECTIONAL] = "directional"};
    rutile_light_desc light = default_light;
    light.name = gltf_string(gltf_member(source, "name"), NULL);
    light.kind = (rutile_light_kind)gltf_choice(gltf_required(source, "type"), types, COUNT_OF(types));
    gltf_factors(gltf_member(source, "color"), light.color, 3, 0, FLT_MAX);
    light.intensity = gltf_factor(gltf_member(source, "intensity"), 1, 0, FLT_MAX);
    if (light.kind != RUTILE_LIGHT_DIRECTIONAL) light.range = gltf_factor(gltf_member(source, "range"), 0, 0, FLT_MAX);
    if (light.kind == RUTILE_LIGHT_SPOT) read_cone(gltf_member(source, "spot"), &light);

    rutile_id id = RUTILE_NONE;
    rutile_error cause;
    gltf_check_status(source, scene_add_light(reader->scene, &light, &id, &cause), &cause);
    return id;
}

gltf_value gltf_light_list(gltf_reader *reader) {
    return gltf_member(gltf_extension(gltf_root(&reader->document), "KHR_lights_punctual"), "lights");
}

rutile_id gltf_use_light(gltf_reader *reader, gltf_value reference) {
    if (!reference.json) return RUTILE_NONE;
    return gltf_read_once(reader, gltf_follow_into(reference, gltf_light_list(reader)), reader->lights, read_light);
}
