/* Reading a whole scene, as its settings say. */
#include "formats/formats.h"

#include "base/file.h"
#include "base/nearest.h"
#include "formats/cut/cuts.h"
#include "formats/legacy/legacy.h"
#include "formats/toml/scene_file.h"
#include "scene/cut/builtin.h"
#include "settings/settings.h"

#include <string.h>

#define KNOWN_ENDINGS "a model's file must end in " MODEL_ENDINGS ", and a scene's in .toml, .json or .cfg"

static rutile_status fail_unknown(const char *path, rutile_error *error) {
    if (strpbrk(path, "./")) return FAIL(error, RUTILE_BAD_FILE, "%s: " KNOWN_ENDINGS, path);
    nearest_name nearest = {.wanted = path};
    for (uint32_t i = 0; builtin_cut_get(i); i++) nearest_offer(&nearest, builtin_cut_get(i)->name);
    return FAIL(error, RUTILE_BAD_FILE, "%s: " KNOWN_ENDINGS "; the nearest built-in cut is %s", path, nearest.name);
}

static rutile_status pose_and_turn_sky(rutile_scene *scene, rutile_error *error) {
    const setting_values *values = &scene->settings->values;
    if (values->is_posed) TRY(scene_pose(scene, values->animation, values->time, error));
    return sky_adjust(&scene->sky, values->env_strength, values->env_rotation, error);
}

rutile_status formats_read_scene(const char *path, rutile_scene *scene, rutile_error *error) {
    bool is_model = formats_is_model(path) || formats_is_cut(path), is_legacy = legacy_is_scene(path);
    if (!is_model && !is_legacy && !path_has_ending(path, ".toml")) return fail_unknown(path, error);
    TRY(is_legacy ? legacy_read_file(path, scene, error) : scene_file_read(path, is_model, scene, error));
    return pose_and_turn_sky(scene, error);
}

rutile_status formats_read_received_json(const char *name, byte_span json, rutile_scene *scene, rutile_error *error) {
    TRY(legacy_read_received(name, json, scene, error));
    return pose_and_turn_sky(scene, error);
}
