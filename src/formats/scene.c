/* Reading a whole scene, as its settings say. */
#include "formats/formats.h"

#include "base/file.h"
#include "base/nearest.h"
#include "formats/cut/cuts.h"
#include "formats/toml/scene_file.h"
#include "scene/cut/builtin.h"
#include "settings/settings.h"

#include <string.h>

#define KNOWN_ENDINGS "a model's file must end in " MODEL_ENDINGS ", and a scene's in .toml"

static rutile_status fail_unknown(const char *path, rutile_error *error) {
    if (strpbrk(path, "./")) return FAIL(error, RUTILE_BAD_FILE, "%s: " KNOWN_ENDINGS, path);
    nearest_name nearest = {.wanted = path};
    for (uint32_t i = 0; builtin_cut_get(i); i++) nearest_offer(&nearest, builtin_cut_get(i)->name);
    return FAIL(error, RUTILE_BAD_FILE, "%s: " KNOWN_ENDINGS "; the nearest built-in cut is %s", path, nearest.name);
}

rutile_status formats_read_scene(const char *path, rutile_scene *scene, rutile_error *error) {
    bool is_model = formats_is_model(path) || formats_is_cut(path);
    if (!is_model && !path_has_ending(path, ".toml")) return fail_unknown(path, error);
    TRY(scene_file_read(path, is_model, scene, error));
    const setting_values *values = &scene->settings->values;
    if (values->is_posed) TRY(scene_pose(scene, values->animation, values->time, error));
    return sky_adjust(&scene->sky, values->env_strength, values->env_rotation, error);
}
