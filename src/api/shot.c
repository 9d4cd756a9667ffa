/* The public functions on what a picture shows. */
#include "api/descs.h"
#include "base/error.h"
#include "render/pick.h"
#include "render/surface_map.h"

const rutile_shot *rutile_picture_shot(const rutile_picture *picture) { return &picture->shot; }

rutile_status rutile_picture_pick(const rutile_picture *picture, const rutile_scene *scene, uint32_t x, uint32_t y,
                                  rutile_pick *pick, rutile_error *error) {
    rutile_pick found;
    TRY(picture_pick(picture, scene, x, y, &found, error));
    desc_copy_out(&found, pick);
    return RUTILE_OK;
}

void rutile_surface_map_destroy(rutile_surface_map *map) { surface_map_destroy(map); }

const rutile_id *rutile_surface_map_parts(const rutile_surface_map *map, uint32_t *width, uint32_t *height) {
    *width = map->width;
    *height = map->height;
    return map->parts;
}

rutile_status rutile_surface_map_pick(const rutile_surface_map *map, uint32_t x, uint32_t y, rutile_surface *surface,
                                      rutile_error *error) {
    if (x >= map->width || y >= map->height)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "the map has no pixel %u,%u", x, y);
    rutile_surface found = surface_map_pick(map, x, y);
    desc_copy_out(&found, surface);
    return RUTILE_OK;
}
