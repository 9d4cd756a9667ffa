/* The public functions that rasterise text into overlays and images. */
#include "api/descs.h"
#include "base/error.h"
#include "scene/defaults.h"
#include "scene/raster.h"

rutile_status rutile_scene_add_lettering_image(rutile_scene *scene, rutile_id lettering, float density,
                                               rutile_id *image, float bounds[4], rutile_error *error) {
    return scene_add_lettering_image(scene, lettering, density, image, bounds, error);
}

rutile_status rutile_scene_add_overlay(rutile_scene *scene, const rutile_overlay_desc *desc, rutile_error *error) {
    COMPLETE_DESC(overlay, desc, overlay);
    return scene_add_overlay(scene, &overlay, error);
}
