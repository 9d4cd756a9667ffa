/* [sun] and [sky]. */
#include "formats/scene_file/optics.h"
#include "formats/scene_file/unused.h"
#include "kernel/math/elementary.h"
#include "scene/sky/models.h"
#include "settings/settings.h"

#include <math.h>

#define EQUINOX 81.0f /* the day on which the model's declination is 0 */
#define MAX_SUN_RADIUS 10.0f

/* ---- The sun ---- */

enum { DAYLIGHT, AUTHORED };

typedef struct sun_entry {
    unsigned model;
    rutile_daylight_desc daylight;
    rutile_light_desc light;
    double toward[3];
} sun_entry;

#define KEYS_INTO sun_entry
static const file_key keys_of_sun[] = {
    {"model", CHOICE(model, "daylight|authored")},
    {"irradiance", FLOATS(light.intensity, 0, MAX_BRIGHTNESS)},
    {"radius", FLOATS(light.radius, 0, MAX_SUN_RADIUS)},
    ILLUMINANT_KEYS(light.temperature),
    {"hour", FLOATS(daylight.hour, 0, 24), .kinds = 1u << DAYLIGHT},
    {"day", FLOATS(daylight.day, 1, 366), .kinds = 1u << DAYLIGHT},
    {"latitude", FLOATS(daylight.latitude, -90, 90), .kinds = 1u << DAYLIGHT},
    {"heading", FLOATS(daylight.heading, -MAX_DEGREES, MAX_DEGREES), .kinds = 1u << DAYLIGHT},
    {"reference_hour", FLOATS(daylight.reference_hour, 4.5f, 19.5f), .kinds = 1u << DAYLIGHT},
    {"toward", VECTOR(toward), .kinds = 1u << AUTHORED},
    {"color", COLOR(light.color, MAX_TINT), .kinds = 1u << AUTHORED},
};
#undef KEYS_INTO
const key_table toml_sun_keys = KEY_TABLE_OF("[sun]", keys_of_sun);

/* Finds a daylight whose sun is in this direction. On the equator at the equinox, the morning sun is due east at every
 * height, so the hour gives the elevation. */
static rutile_daylight_desc daylight_with_sun(dvec3 toward) {
    rutile_daylight_desc daylight = default_daylight;
    float level = (float)sqrt(toward.x * toward.x + toward.z * toward.z);
    daylight.day = EQUINOX;
    daylight.latitude = 0;
    daylight.hour = k_clamp(6 + 24 * atan2_turns((float)toward.y, level), 0, 12);
    daylight.heading = 90 - 360 * atan2_turns((float)-toward.x, (float)toward.z);
    return daylight;
}

/* Reads [sun], and gives the daylight that matches it. */
static rutile_status read_sun(scene_reader *r, toml_value *table, sky_sun *sun, rutile_daylight_desc *daylight) {
    sun_entry read = {.model = toml_member(table, "toward") ? AUTHORED : DAYLIGHT,
                      .daylight = default_daylight,
                      .light = default_light,
                      .toward = {0, 1, 0}};
    TRY(toml_read_keys(r, table, &toml_sun_keys, &read));
    TRY(toml_check_kind(r, table, &toml_sun_keys, read.model, toml_member(table, "model"),
                        read.model == AUTHORED ? "authored" : "daylight"));
    if (read.model == AUTHORED) {
        read.light.kind = RUTILE_LIGHT_DIRECTIONAL;
        *sun = (sky_sun){.light = read.light, .toward = dvec3_unit(dvec3_of(read.toward))};
        *daylight = daylight_with_sun(sun->toward);
        const toml_value *toward = toml_member(table, "toward");
        return toward && dvec3_length(sun->toward) == 0 ? FAIL_AT(r->error, toward->place, "toward has no length")
                                                        : RUTILE_OK;
    }
    *daylight = read.daylight;
    TRY(toml_error_at(r->error, table->place, daylight_sun(daylight, sun, r->error)));
    sun->light.intensity = MIN(sun->light.intensity * read.light.intensity, MAX_BRIGHTNESS);
    sun->light.temperature = read.light.temperature;
    if (toml_member(table, "radius")) sun->light.radius = read.light.radius;
    return RUTILE_OK;
}

/* ---- Rooms ---- */

#define KEYS_INTO rutile_room_light_desc
static const file_key keys_of_room_light[] = {
    {"az", FLOATS(azimuth, -MAX_DEGREES, MAX_DEGREES)},
    {"el", FLOATS(elevation, -90, 90)},
    {"power", FLOATS(power, 0, MAX_BRIGHTNESS)},
    {"color", COLOR(color, MAX_TINT)},
    {"width", FLOATS(width, 0.1f, 179)},
    {"height", FLOATS(height, 0.1f, 179)},
    {"soft", FLOATS(soft, 0, 1)},
    {"slats", INTEGER(slats, 0, 256)},
    {"open", FLOATS(open, 0, 1)},
};
#undef KEYS_INTO
const key_table toml_room_light_keys = KEY_TABLE_OF("[[sky.room.lights]]", keys_of_room_light);

#define KEYS_INTO rutile_room_desc
static const file_key keys_of_room[] = {
    {"width", INTEGER(width, 8, RUTILE_MAX_ROOM_WIDTH)},
    {"floor", COLOR(floor, MAX_BRIGHTNESS)},
    {"wall", COLOR(wall, MAX_BRIGHTNESS)},
    {"ceiling", COLOR(ceiling, MAX_BRIGHTNESS)},
    {"lights", .type = KEY_ENTRIES},
};
#undef KEYS_INTO
const key_table toml_room_keys = KEY_TABLE_OF("[sky.room]", keys_of_room);

static rutile_status read_room(scene_reader *r, toml_value *table, void *field) {
    const toml_value *entries = toml_member(table, "lights");
    rutile_room_desc *room = arena_allocate(&r->memory, 1, sizeof *room);
    rutile_room_light_desc *lights = arena_allocate(&r->memory, toml_count(entries), sizeof *lights);
    if (!room || !lights) return FAIL_MEMORY(r->error);
    *room = default_room;
    TRY(toml_read_keys(r, table, &toml_room_keys, room));
    for (room->lights = lights; room->light_count < toml_count(entries); room->light_count++) {
        lights[room->light_count] = default_room_light;
        TRY(toml_read_keys(r, entries->items[room->light_count], &toml_room_light_keys, &lights[room->light_count]));
        WARN_OF_UNUSED(r, entries->items[room->light_count],
                       {"open", lights[room->light_count].slats == 0, .why = "it needs slats"});
    }
    *(const rutile_room_desc **)field = room;
    return RUTILE_OK;
}

/* ---- The sky ---- */

static rutile_status read_balance(scene_reader *r, toml_value *value, void *field) {
    *(float *)field = (float)value->number;
    if (value->type == IS_SWITCH) return RUTILE_OK;
    return toml_read_value(r, value, value->key, &(file_key){.type = KEY_FLOATS, .count = 1, .most = 1}, field);
}

#define KEYS_INTO rutile_sky_desc
static const file_key keys_of_prepare[] = {
    {"cap", FLOATS(cap, 0, INFINITY)},
    {"balance", CUSTOM(balance, read_balance)},
    {"mean", FLOATS(mean, 0, MAX_BRIGHTNESS)},
};
#undef KEYS_INTO
const key_table toml_prepare_keys = KEY_TABLE_OF("[sky.prepare]", keys_of_prepare);

enum { ANALYTIC, HDR, ROOM, MIX, UNIFORM, ISO, COSINE, TENT, SPOTS, ASET };
#define LIGHTING_MODELS (1u << ISO | 1u << COSINE | 1u << TENT | 1u << SPOTS | 1u << ASET)
#define SKY_KINDS                                                                                                 \
    "analytic|hdr|room|mix|uniform|iso|cosine|tent|spots|aset|studio|jeweller|lightbox|soft|contrasty|dark|warm|" \
    "softbox|none"
static const rutile_sky_kind sky_kinds[] = {
    RUTILE_SKY_DAYLIGHT, RUTILE_SKY_FILE,     RUTILE_SKY_ROOM,     RUTILE_SKY_MIX,   RUTILE_SKY_UNIFORM,
    RUTILE_SKY_ISO,      RUTILE_SKY_COSINE,   RUTILE_SKY_TENT,     RUTILE_SKY_SPOTS, RUTILE_SKY_ASET,
    RUTILE_SKY_STUDIO,   RUTILE_SKY_JEWELLER, RUTILE_SKY_LIGHTBOX, RUTILE_SKY_SOFT,  RUTILE_SKY_CONTRASTY,
    RUTILE_SKY_DARK,     RUTILE_SKY_WARM,     RUTILE_SKY_SOFTBOX,  RUTILE_SKY_NONE};

/* For each kind of sky, the key that implies it when `kind` is absent. */
static const char *const implying_keys[] = {
    [ANALYTIC] = "turbidity", [HDR] = "path", [ROOM] = "room", [MIX] = "layer", [UNIFORM] = "color"};

typedef struct sky_entry {
    rutile_sky_desc sky;
    unsigned kind;
    rutile_daylight_desc daylight;
    float weight;
    double toward[3];
} sky_entry;

#define KEYS_INTO sky_entry
static const file_key keys_of_sky[] = {
    {"kind", CHOICE(kind, SKY_KINDS)},
    {"intensity", FLOATS(sky.strength, 0, MAX_BRIGHTNESS)},
    {"weight", FLOATS(weight, 0, MAX_BRIGHTNESS)},
    {"rotation_deg", FLOATS(sky.rotation, -MAX_DEGREES, MAX_DEGREES)},
    ILLUMINANT_KEYS(sky.temperature),
    {"prepare", .type = KEY_TABLE},
    {"turbidity", FLOATS(daylight.turbidity, 1, 10), .kinds = 1u << ANALYTIC},
    {"ground_albedo", FLOATS(daylight.ground_albedo, 0, 1), .kinds = 1u << ANALYTIC},
    {"ambient", FLOATS(daylight.ambient, 0, MAX_BRIGHTNESS), .kinds = 1u << ANALYTIC},
    {"path", .type = KEY_NAME, .kinds = 1u << HDR},
    {"room", CUSTOM(sky.room, read_room), .kinds = 1u << ROOM},
    {"layer", .type = KEY_ENTRIES, .kinds = 1u << MIX},
    {"color", COLOR(sky.color, MAX_BRIGHTNESS), .kinds = 1u << UNIFORM},
    {"toward", VECTOR(toward), .kinds = LIGHTING_MODELS},
    {"head_shadow", FLOATS(sky.head_shadow, 0, RUTILE_MAX_HEAD_SHADOW), .kinds = LIGHTING_MODELS},
};
const key_table toml_sky_keys = KEY_TABLE_OF("[sky]", keys_of_sky);

static rutile_status read_sky(scene_reader *r, toml_value *table, const rutile_daylight_desc *daylight,
                              rutile_sky_desc *sky);

static rutile_status read_layers(scene_reader *r, const toml_value *table, const rutile_daylight_desc *daylight,
                                 rutile_sky_desc *sky) {
    const toml_value *entries = toml_member(table, "layer");
    if (toml_count(entries) == 0) return FAIL_AT(r->error, table->place, "a mix needs [[sky.layer]] tables");
    rutile_sky_desc *layers = arena_allocate(&r->memory, entries->count, sizeof *layers);
    if (!layers) return FAIL_MEMORY(r->error);
    for (sky->layers = layers; sky->layer_count < entries->count; sky->layer_count++) {
        const toml_value *illuminant = toml_illuminant_of(entries->items[sky->layer_count]);
        if (illuminant)
            return FAIL_AT(r->error, illuminant->key_place, "%s is for the whole sky, not for a layer",
                           illuminant->key);
        TRY(read_sky(r, entries->items[sky->layer_count], daylight, &layers[sky->layer_count]));
    }
    return RUTILE_OK;
}

static rutile_status read_sky(scene_reader *r, toml_value *table, const rutile_daylight_desc *daylight,
                              rutile_sky_desc *sky) {
    sky_entry *read = arena_allocate(&r->memory, 1, sizeof *read);
    if (!read) return FAIL_MEMORY(r->error);
    *read = (sky_entry){.sky = default_sky, .daylight = *daylight, .weight = 1, .toward = {0, 1, 0}};
    const toml_value *implying = NULL;
    for (unsigned kind = 0; kind < COUNT_OF(implying_keys); kind++) {
        const toml_value *member = toml_member(table, implying_keys[kind]);
        if (!member || (implying && implying->is_override)) continue;
        implying = member;
        read->kind = kind;
    }
    TRY(toml_read_keys(r, table, &toml_sky_keys, read));
    TRY(toml_read_keys(r, toml_member(table, "prepare"), &toml_prepare_keys, &read->sky));
    const toml_value *kind = toml_member(table, "kind"), *path = toml_member(table, "path");
    TRY(toml_check_kind(r, table, &toml_sky_keys, read->kind, kind ? kind : implying,
                        kind ? kind->text : "the kind that its other keys imply"));
    *sky = read->sky;
    sky->kind = sky_kinds[read->kind];
    WARN_OF_UNUSED(r, table,
                   {"intensity|weight|rotation_deg|illuminant|temperature|prepare", sky->kind == RUTILE_SKY_NONE,
                    .why = "there is no sky"},
                   {"rotation_deg", sky->kind == RUTILE_SKY_UNIFORM, .why = "the sky is the same all around"});
    sky->strength = MIN(sky->strength * read->weight, MAX_BRIGHTNESS);
    sky->daylight = &read->daylight;
    sky->sun = false;
    dvec3 toward = dvec3_unit(dvec3_of(read->toward));
    if (dvec3_length(toward) == 0)
        return FAIL_AT(r->error, toml_member(table, "toward")->place, "toward has no length");
    for (int i = 0; i < 3; i++) sky->toward[i] = (float)toward[i];
    if (read->kind == MIX) return read_layers(r, table, daylight, sky);
    if (read->kind != HDR) return RUTILE_OK;
    if (!path) return FAIL_AT(r->error, table->place, "an hdr sky needs the key path");
    TRY(toml_read_path(r, path, "path", &sky->path));
    return toml_note_file(r, sky->path);
}

rutile_status toml_read_sun_and_sky(scene_reader *r, toml_value *root, scene_draft *draft) {
    toml_value *sun_table = toml_member(root, "sun"), *sky_table = toml_member(root, "sky");
    draft->has_sun = sun_table;
    if (sun_table) TRY(read_sun(r, sun_table, &draft->sun, &draft->daylight));
    if (!sky_table) return RUTILE_OK;
    TRY(read_sky(r, sky_table, &draft->daylight, &draft->sky));
    for (size_t i = 0; i < sky_table->count; i++)
        if (sky_table->items[i]->is_override && r->scene->settings->values.env != RUTILE_SKY_AUTO)
            toml_warn_of_no_effect(r, sky_table->items[i], "--env replaces the sky");
    char *location = arena_allocate(&r->memory, 1, sizeof r->error->message);
    if (!location) return FAIL_MEMORY(r->error);
    toml_format_place((draft->sky.path ? toml_member(sky_table, "path") : sky_table)->place, location,
                      sizeof r->error->message);
    draft->sky_location = location;
    return RUTILE_OK;
}
