/* Reading a whole scene, as its settings say. */
#include "formats/formats.h"

#include "base/file.h"
#include "base/file_changes.h"
#include "base/nearest.h"
#include "formats/cut/cuts.h"
#include "formats/legacy/legacy.h"
#include "formats/scene_file/scene_file.h"
#include "scene/cut/builtin.h"
#include "settings/settings.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BASES = 32 };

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

bool formats_can_read(const char *path) {
    return legacy_is_scene(path) || formats_is_model(path) || formats_is_cut(path) || path_has_ending(path, ".toml");
}

static rutile_status read_file(const char *path, int depth, rutile_scene *scene, rutile_error *error) {
    if (legacy_is_scene(path)) return legacy_read_file(path, scene, error);
    bool is_model = formats_is_model(path) || formats_is_cut(path);
    if (!formats_can_read(path)) return fail_unknown(path, error);
    if (depth > MOST_BASES)
        return FAIL(error, RUTILE_BAD_FILE, "%s: bases form a cycle, or a chain of more than %d", path, MOST_BASES);
    char *base = NULL;
    TRY(scene_file_read(path, is_model, scene, &base, error));
    rutile_status status = base ? read_file(base, depth + 1, scene, error) : RUTILE_OK;
    free(base);
    return status;
}

rutile_status formats_read_scene(const char *path, rutile_scene *scene, rutile_error *error) {
    file_changes changes;
    file_changes_begin(&changes);
    TRY(file_changes_end(&changes, read_file(path, 0, scene, error), error));
    return pose_and_turn_sky(scene, error);
}

rutile_status formats_read_received_json(const char *name, byte_span json, rutile_scene *scene, rutile_error *error) {
    TRY(legacy_read_received(name, json, scene, error));
    return pose_and_turn_sky(scene, error);
}
