/* The public functions on skies. */
#include "api/descs.h"
#include "base/error.h"
#include "base/processor.h"
#include "formats/formats.h"
#include "scene/sky/models.h"
#include "settings/options.h"

const rutile_named_sky *rutile_named_sky_get(uint32_t index) { return named_sky_at(index); }

rutile_status rutile_scene_set_sky(rutile_scene *scene, const rutile_sky_desc *desc, rutile_error *error) {
    return scene_set_sky(scene, desc, formats_read_sky, error);
}

rutile_status rutile_scene_adjust_sky(rutile_scene *scene, float strength, float rotation, rutile_error *error) {
    return sky_adjust(&scene->sky, strength, rotation, error);
}

rutile_status rutile_daylight_sun(const rutile_daylight_desc *desc, rutile_light_desc *light, double matrix[16],
                                  rutile_error *error) {
    TRY(processor_check(error));
    COMPLETE_DESC(light, light, checked); /* only to check its struct_size */
    sky_sun sun;
    TRY(daylight_sun(desc, &sun, error));
    desc_copy_out(&sun.light, light);
    affine pose = sky_sun_pose(&sun, 0);
    affine_to_matrix(&pose, matrix);
    return RUTILE_OK;
}

rutile_status rutile_scene_set_rig(rutile_scene *scene, const rutile_rig_desc *desc, rutile_error *error) {
    COMPLETE_DESC(rig, desc, rig);
    return scene_set_light_rig(scene, &rig, error);
}
