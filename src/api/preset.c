/* The public functions of metals and material presets. */
#include "base/error.h"
#include "scene/defaults.h"
#include "scene/metals.h"
#include "scene/scene.h"
#include "settings/material_presets.h"

const rutile_metal *rutile_metal_get(uint32_t index) { return metal_at(index); }
const rutile_metal_finish *rutile_metal_finish_get(uint32_t index) { return metal_finish_at(index); }
const rutile_preset *rutile_preset_get(uint32_t index) { return material_preset_at(index); }

rutile_status rutile_scene_add_preset(rutile_scene *scene, const char *preset, rutile_id *id, rutile_error *error) {
    if (!preset) return FAIL(error, RUTILE_BAD_ARGUMENT, "a preset needs a name");
    rutile_material_desc material = default_material;
    material.name = preset;
    TRY(material_set_preset(&material, preset, NULL, error));
    return scene_add_material(scene, &material, id, error);
}
