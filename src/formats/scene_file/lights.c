/* [[light]] and [[emitter]]. */
#include "formats/scene_file/optics.h"
#include "formats/scene_file/shapes.h"

#include <math.h>
#include <string.h>

#define USUAL_DISC_RADIUS 0.5f
#define USUAL_EMITTER_RADIUS 0.05f

enum { POINT, SPOT, RECT, DISC };
#define AREAS (1u << RECT | 1u << DISC)
#define AIMED (AREAS | 1u << SPOT)

typedef struct light_entry {
    rutile_light_desc light;
    unsigned kind;
    file_aim aim;
    float cone[2];
} light_entry;

#define KEYS_INTO light_entry
#define SOURCE_KEYS                                                                                     \
    {"name", TEXT(light.name)}, ENTRY_KEYS, {"parent", .type = KEY_NAME}, {"position", VECTOR(aim.at)}, \
        {"color", COLOR(light.color, MAX_TINT)}, ILLUMINANT_KEYS(light.temperature), {                  \
        "intensity", FLOATS(light.intensity, 0, MAX_BRIGHTNESS)                                         \
    }

static const file_key keys_of_light[] = {
    SOURCE_KEYS,
    {"kind", CHOICE(kind, "point|spot|rect|disc")},
    {"shadow", SWITCH(light.shadow)},
    {"with_studio", SWITCH(light.with_studio)},
    {"direction", VECTOR(aim.direction), .kinds = AIMED},
    {"look_at", VECTOR(aim.look_at), .kinds = AIMED, .alternatives = "direction"},
    {"up", VECTOR(aim.up), .kinds = 1u << RECT},
    {"cone", FLOATS(cone, 0, 180), .kinds = 1u << SPOT},
    {"radius", FLOATS(light.radius, 0, MAX_LENGTH), .kinds = 1u << POINT | 1u << SPOT | 1u << DISC},
    {"range", FLOATS(light.range, 0, INFINITY), .kinds = 1u << POINT | 1u << SPOT},
    {"size", FLOATS(light.size, MIN_LENGTH, MAX_LENGTH), .accepts_scalar = true, .kinds = 1u << RECT},
    {"two_sided", SWITCH(light.two_sided), .kinds = AREAS},
    {"visible", SWITCH(light.visible), .kinds = AREAS},
};
const key_table toml_light_keys = KEY_TABLE_OF("[[light]]", keys_of_light);

static const file_key keys_of_emitter[] = {SOURCE_KEYS, {"radius", FLOATS(light.radius, 1e-6f, MAX_LENGTH)}};
const key_table toml_emitter_keys = KEY_TABLE_OF("[[emitter]]", keys_of_emitter);

static rutile_status read_light(scene_reader *r, toml_value *entry, light_entry *read) {
    static const rutile_light_kind kinds[] = {RUTILE_LIGHT_POINT, RUTILE_LIGHT_SPOT, RUTILE_LIGHT_RECT,
                                              RUTILE_LIGHT_DISC};
    *read = (light_entry){.light = default_light, .aim = {.direction = {0, -1, 0}, .up = {0, 1, 0}}, .cone = {30, 45}};
    rutile_light_desc *light = &read->light;
    TRY(toml_read_keys(r, entry, &toml_light_keys, read));
    const toml_value *kind = toml_member(entry, "kind"), *cone = toml_member(entry, "cone"),
                     *radius = toml_member(entry, "radius");
    TRY(toml_check_kind(r, entry, &toml_light_keys, read->kind, kind, kind ? kind->text : "point"));
    if (cone && read->cone[0] > read->cone[1])
        return FAIL_AT(r->error, cone->place, "cone is the inner angle and then the outer, which cannot be less");
    if (read->kind == DISC && radius && light->radius < MIN_LENGTH)
        return FAIL_AT(r->error, radius->place, "a disc's radius must be above 0");
    light->kind = kinds[read->kind];
    light->inner_cone = read->cone[0];
    light->outer_cone = read->cone[1];
    light->soft_range = true;
    if (light->with_studio && !toml_member(entry, "visible")) light->visible = false;
    if (read->kind == DISC && !radius) light->radius = USUAL_DISC_RADIUS;
    return RUTILE_OK;
}

/* Nothing is placed below a hidden parent. */
static rutile_status add_node(scene_reader *r, const file_scope *scope, const toml_value *entry,
                              rutile_node_desc *node) {
    bool hidden;
    TRY(toml_count_entry(r, entry));
    TRY(toml_find_parent(r, scope, entry, &node->parent, &hidden));
    return hidden ? RUTILE_OK : toml_error_at(r->error, entry->place, scene_add_node(r->scene, node, NULL, r->error));
}

rutile_status toml_place_lights(scene_reader *r, const file_scope *scope) {
    const toml_value *lights = toml_member(scope->root, "light");
    for (size_t i = 0; i < toml_count(lights); i++) {
        toml_value *entry = lights->items[i];
        light_entry read;
        rutile_node_desc node = default_node;
        TRY(read_light(r, entry, &read));
        TRY(toml_aim_matrix(r, entry, &read.aim, node.matrix));
        TRY(toml_error_at(r->error, entry->place, scene_add_light(r->scene, &read.light, &node.light, r->error)));
        node.name = read.light.name;
        TRY(add_node(r, scope, entry, &node));
    }
    return RUTILE_OK;
}

/* A black sphere that glows with the light's intensity over its outline, and casts no shadow. */
static rutile_status add_emissive_sphere(scene_reader *r, const toml_value *entry, const rutile_light_desc *light,
                                         rutile_id *mesh) {
    rutile_material_desc glow;
    rutile_shape_desc sphere;
    memcpy(&glow, &default_material, sizeof glow);
    memcpy(&sphere, &default_shape, sizeof sphere);
    for (int i = 0; i < 3; i++) {
        glow.base_color[i] = 0;
        glow.emission[i] = (float)((double)light->color[i] * light->intensity / (M_PI * light->radius * light->radius));
    }
    glow.temperature = light->temperature;
    glow.specular = 0;
    glow.shadow = RUTILE_SHADOW_NONE;
    sphere.radius = light->radius;
    TRY(toml_error_at(r->error, entry->place, toml_intern_material(r, &glow, &sphere.material)));
    return toml_intern_shape(r, entry, &sphere, mesh);
}

rutile_status toml_place_emitters(scene_reader *r, const file_scope *scope) {
    const toml_value *emitters = toml_member(scope->root, "emitter");
    for (size_t i = 0; i < toml_count(emitters); i++) {
        toml_value *entry = emitters->items[i];
        light_entry read = {.light = default_light};
        rutile_node_desc node = default_node;
        read.light.radius = USUAL_EMITTER_RADIUS;
        TRY(toml_read_keys(r, entry, &toml_emitter_keys, &read));
        TRY(add_emissive_sphere(r, entry, &read.light, &node.mesh));
        node.name = read.light.name;
        memcpy(node.matrix + 12, read.aim.at, sizeof read.aim.at);
        TRY(add_node(r, scope, entry, &node));
    }
    return RUTILE_OK;
}
