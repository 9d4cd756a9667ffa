/* Reads a legacy scene's objects: dispatches on their type, and handles groups and lights. */
#include "base/nearest.h"
#include "formats/legacy/reader.h"
#include "scene/checks.h"
#include "scene/defaults.h"

#define DEFAULT_INTENSITY 100000

static rutile_status read_group(legacy_reader *r, const legacy_object *object, soup *scratch) {
    (void)scratch;
    return legacy_each(r, object->keys, "children", legacy_read_object, &object->world);
}

static rutile_status place_light(legacy_reader *r, const legacy_object *object, rutile_light_kind kind, affine pose) {
    dvec3 color = 1;
    double intensity = DEFAULT_INTENSITY;
    TRY(legacy_color(r, object->keys, "color", &color));
    TRY(legacy_number_in_range(r, object->keys, "intensity", 0, MAX_BRIGHTNESS, &intensity));
    rutile_light_desc light = default_light;
    rutile_node_desc node = default_node;
    node.name = light.name = object->name;
    light.kind = kind;
    light.intensity = (float)intensity;
    for (int i = 0; i < 3; i++) light.color[i] = (float)color[i];
    TRY(scene_add_light(r->scene, &light, &node.light, r->error));
    return legacy_place(r, node, pose);
}

static rutile_status read_point_light(legacy_reader *r, const legacy_object *object, soup *scratch) {
    (void)scratch;
    return place_light(r, object, RUTILE_LIGHT_POINT, legacy_pose(1, AFFINE_IDENTITY, object->world.position));
}

static rutile_status read_directional_light(legacy_reader *r, const legacy_object *object, soup *scratch) {
    (void)scratch;
    dvec3 toward = dvec3_unit(object->world.rotation);
    if (dvec3_length(toward) == 0) return BAD(r, "direction, which points at the light, is missing or zero");
    return place_light(r, object, RUTILE_LIGHT_DIRECTIONAL, legacy_rotation_towards(toward));
}

typedef struct object_type {
    const char *name;
    object_reader *read;
    enum { NO_MATERIAL, FALLBACK_MATERIAL, OWN_MATERIAL } material;
    const char *position_fallback_key, *rotation_preferred_key; /* aliases of "position" and "rotation" */
} object_type;

static const object_type object_types[] = {
    {"sphere", legacy_sphere, .material = OWN_MATERIAL},
    {"plane", legacy_plane, .material = OWN_MATERIAL, .position_fallback_key = "origin"},
    {"cube", legacy_cube, .material = OWN_MATERIAL},
    {"cylinder", legacy_cylinder, .material = OWN_MATERIAL},
    {"cone", legacy_cone, .material = OWN_MATERIAL},
    {"torus", legacy_torus, .material = OWN_MATERIAL},
    {"triangle", legacy_triangle, .material = OWN_MATERIAL},
    {"tanglecube", legacy_tanglecube, .material = OWN_MATERIAL},
    {"fractal", legacy_fractal, .material = OWN_MATERIAL},
    {"mesh", legacy_mesh, .material = OWN_MATERIAL},
    {"obj", legacy_obj, .material = FALLBACK_MATERIAL},
    {"group", read_group, .material = NO_MATERIAL},
    {"point_light", read_point_light, .material = NO_MATERIAL},
    {"directional_light", read_directional_light, .material = NO_MATERIAL, .rotation_preferred_key = "direction"},
};

static rutile_status find_type(legacy_reader *r, const json_t *keys, const object_type **type) {
    nearest_name nearest = {.wanted = ""};
    TRY(REQUIRE(r, keys, "type"));
    TRY(legacy_text(r, keys, "type", &nearest.wanted));
    for (*type = object_types; *type < object_types + COUNT_OF(object_types); ++*type) {
        if (legacy_is_same_name((*type)->name, nearest.wanted)) return RUTILE_OK;
        nearest_offer(&nearest, (*type)->name);
    }
    return BAD(r, "unknown type \"%.80s\"; the nearest is %s", nearest.wanted, nearest.name);
}

/* The original ray tracer adds the Euler angles of a group and its child, instead of composing the rotations. */
static rutile_status read_transform(legacy_reader *r, const object_type *type, legacy_object *object) {
    const json_t *keys = object->keys;
    const char *position =
        type->position_fallback_key ? legacy_either(keys, "position", type->position_fallback_key) : "position";
    const char *rotation =
        type->rotation_preferred_key ? legacy_either(keys, type->rotation_preferred_key, "rotation") : "rotation";
    legacy_transform *own = &object->own;
    const legacy_transform *group = object->group;
    TRY(legacy_vector(r, keys, position, &own->position));
    TRY(legacy_vector(r, keys, rotation, &own->rotation));
    TRY(legacy_vector(r, keys, "scale", &own->scale));
    object->world = (legacy_transform){legacy_in_group(group, own->position), group->rotation + own->rotation,
                                       group->scale * own->scale};
    return RUTILE_OK;
}

rutile_status legacy_read_object(legacy_reader *r, const json_t *entry, const void *context) {
    legacy_object object = {.keys = entry, .own.scale = 1, .group = context};
    const object_type *type;
    TRY(find_type(r, entry, &type));
    TRY(legacy_text(r, entry, "name", &object.name));
    TRY(read_transform(r, type, &object));
    if (type->material != NO_MATERIAL)
        TRY(legacy_find_material(r, type->material == OWN_MATERIAL ? entry : NULL, &object.material));
    soup scratch = {0};
    rutile_status status = type->read(r, &object, &scratch);
    soup_free(&scratch);
    return status;
}
