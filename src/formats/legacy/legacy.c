/* The top level of the legacy scene reader: camera, render settings and environment. */
#include "formats/legacy/legacy.h"

#include "formats/legacy/reader.h"
#include "scene/checks.h"
#include "scene/defaults.h"
#include "settings/settings.h"

#include <string.h>

enum { DEFAULT_SAMPLES = 5 };
#define DEFAULT_AMBIENT 0.4

bool legacy_is_scene(const char *path) { return path_has_ending(path, ".json") || path_has_ending(path, ".cfg"); }

/* Sets an option, unless the scene was opened with a value for it. */
static rutile_status set_default_option(legacy_reader *r, const char *option, const char *text) {
    rutile_settings *own;
    TRY(settings_create(&own, r->error));
    rutile_status status = settings_set(own, option_named(option), text, r->error);
    if (status == RUTILE_OK) status = settings_inherit(r->scene->settings, own, r->error);
    settings_destroy(own);
    return status;
}

static rutile_status read_film(legacy_reader *r, const json_t *keys, float *aspect) {
    double size[2], samples = DEFAULT_SAMPLES;
    if (!legacy_to_numbers(legacy_member(keys, "resolution"), (const char *[]){"width", "height"}, 2, size) ||
        MIN(size[0], size[1]) < 1 || MAX(size[0], size[1]) > RUTILE_MAX_SIDE)
        return BAD(r, "resolution must be two numbers, width and height, from 1 to %u", RUTILE_MAX_SIDE);
    uint32_t width = (uint32_t)size[0], height = (uint32_t)size[1];
    TRY(error_at(r->error, check_image_size(width, height, r->error), "resolution"));
    *aspect = (float)width / (float)height;
    TRY(legacy_number_in_range(r, keys, "samplesPerPixel", 1, RUTILE_MAX_SAMPLES, &samples));
    char text[32];
    snprintf(text, sizeof text, "%ux%u", width, height);
    TRY(set_default_option(r, "size", text));
    snprintf(text, sizeof text, "%u", (uint32_t)samples);
    return set_default_option(r, "samples", text);
}

static rutile_status read_camera(legacy_reader *r, const json_t *keys) {
    rutile_camera_desc camera = default_camera;
    rutile_node_desc node = default_node;
    dvec3 rotation = 0;
    double fov = 0;
    TRY(REQUIRE(r, keys, "resolution", "position", "rotation", "fieldOfView"));
    TRY(read_film(r, keys, &camera.aspect));
    TRY(legacy_vector(r, keys, "position", &r->eye));
    TRY(legacy_vector(r, keys, "rotation", &rotation));
    TRY(legacy_number_in_range(r, keys, "fieldOfView", 1e-6, 179.9, &fov));
    camera.fov = (float)fov;
    TRY(scene_add_camera(r->scene, &camera, &node.camera, r->error));
    affine turn = affine_from_degrees(rotation);
    return legacy_place(r, node, (affine){turn.x, turn.z, -turn.y, r->eye});
}

/* The original ray tracer adds base colour times `ambient` to every surface, and has a black background. A uniform sky
 * approximates that. */
static rutile_status read_environment(legacy_reader *r, const json_t *keys) {
    const setting_values *values = &r->scene->settings->values;
    double ambient = DEFAULT_AMBIENT;
    TRY(legacy_number_in_range(r, keys, "ambient", 0, MAX_TINT, &ambient));
    r->sky->kind = ambient > 0 ? RUTILE_SKY_UNIFORM : RUTILE_SKY_NONE;
    r->sky->strength = (float)ambient;
    return values->env == RUTILE_SKY_AUTO ? set_default_option(r, "background", "#000000") : RUTILE_OK;
}

static rutile_status read_table(legacy_reader *r, const json_t *root, const char *key,
                                rutile_status read(legacy_reader *, const json_t *)) {
    r->failed_entry = legacy_member(root, key);
    snprintf(r->place, sizeof r->place, "%s", key);
    TRY(!r->failed_entry || json_is_object(r->failed_entry) ? read(r, r->failed_entry)
                                                            : BAD(r, "this must be a table of keys"));
    r->failed_entry = NULL;
    r->place[0] = '\0';
    return RUTILE_OK;
}

static rutile_status check_options(legacy_reader *r) {
    static const char *const foreign[] = {"set", "gem", "variant", "lights"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        if (settings_text(r->scene->settings, option_named(foreign[i])))
            return BAD(r, "--%s does not apply to a .json or .cfg scene", foreign[i]);
    return RUTILE_OK;
}

static rutile_status read_tree(legacy_reader *r, const json_t *root) {
    TRY(check_options(r));
    TRY(REQUIRE(r, root, "camera", "objects"));
    TRY(read_table(r, root, "camera", read_camera));
    TRY(legacy_each(r, root, "materials", legacy_read_material, NULL));
    TRY(legacy_each(r, root, "objects", legacy_read_object, &(legacy_transform){.scale = 1}));
    return read_table(r, root, "environment", read_environment);
}

static rutile_status read_text(const char *name, byte_span file, legacy_parser *parse, bool is_received,
                               scene_draft *draft, rutile_error *error) {
    rutile_scene *scene = draft->scene;
    scene->is_composed = true;
    draft->may_be_empty = true;
    if (!(scene->path = strdup(name))) return FAIL_MEMORY(error);
    rutile_error cause;
    legacy_reader reader = {.scene = scene,
                            .sky = &draft->sky,
                            .error = &cause,
                            .threads = scene->settings->values.load.threads,
                            .has_lines = parse == legacy_parse_cfg,
                            .is_received = is_received,
                            .materials = json_object(),
                            .images = json_object(),
                            .fallback_material = RUTILE_NONE};
    json_t *root = NULL;
    text_reader text;
    rutile_status status = text_open(name, file, &reader.memory, &text, &cause);
    if (status == RUTILE_OK) status = parse(text, &reader.memory, &root);
    if (status == RUTILE_OK) {
        status = read_tree(&reader, root);
        status = legacy_locate_error(&reader, reader.failed_entry, status);
    }
    json_decref(root);
    json_decref(reader.materials);
    json_decref(reader.images);
    arena_free(&reader.memory);
    return status == RUTILE_OK ? status : FAIL(error, status, "%s", cause.message);
}

rutile_status legacy_read_file(const char *path, scene_draft *draft, rutile_error *error) {
    if (!names_add(&draft->scene->files, path)) return FAIL_MEMORY(error);
    byte_span text;
    TRY(file_read(path, &text, error));
    legacy_parser *parse = path_has_ending(path, ".cfg") ? legacy_parse_cfg : legacy_parse_json;
    rutile_status status = read_text(path, text, parse, false, draft, error);
    file_free(&text);
    return status;
}

rutile_status legacy_read_received(const char *name, byte_span json, scene_draft *draft, rutile_error *error) {
    return read_text(name, json, legacy_parse_json, true, draft, error);
}
