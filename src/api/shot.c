/* The public functions on what a picture shows. */
#include "api/descs.h"
#include "render/pick.h"

const rutile_shot *rutile_picture_shot(const rutile_picture *picture) { return &picture->shot; }

rutile_status rutile_picture_pick(const rutile_picture *picture, const rutile_scene *scene, uint32_t x, uint32_t y,
                                  rutile_pick *pick, rutile_error *error) {
    rutile_pick found;
    TRY(picture_pick(picture, scene, x, y, &found, error));
    desc_copy_out(&found, pick);
    return RUTILE_OK;
}
