#include "formats/finish_files.h"

#include "base/error.h"
#include "formats/cube.h"
#include "formats/image/texture.h"

#include <string.h>

/* Decodes the photograph as a texture of `holder`. What is transparent in it is laid over white, as a browser would. */
static rutile_status decode_backplate(rutile_scene *holder, const char *path, backplate *plate, rutile_error *error) {
    rutile_id id;
    TRY(texture_read_file(holder, path, &id, error));
    const scene_image *image = &holder->images.items[id];
    const uint8_t *rgba = scene_image_rgba(holder, id + image->has_srgb_copy);
    size_t count = (size_t)image->width * image->height;
    *plate = (backplate){image->width, image->height, array_zeroed(count, 3)};
    if (!plate->rgb) return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++, rgba += 4)
        for (int c = 0; c < 3; c++) plate->rgb[3 * i + c] = (uint8_t)(255 - ((255 - rgba[c]) * rgba[3] + 127) / 255);
    return RUTILE_OK;
}

static rutile_status read_backplate(const char *path, backplate *plate, rutile_error *error) {
    rutile_scene *holder;
    TRY(scene_create(&holder, error));
    rutile_status status = decode_backplate(holder, path, plate, error);
    scene_destroy(holder);
    return status;
}

rutile_status finish_files_read(const char *backplate_path, const char *lut_path, finish_files *files,
                                rutile_error *error) {
    *files = (finish_files){0};
    if (backplate_path) {
        if (!(files->backplate_name = strdup(backplate_path))) return FAIL_MEMORY(error);
        TRY(error_at(error, read_backplate(backplate_path, &files->backplate, error), "background"));
    }
    if (!lut_path) return RUTILE_OK;
    if (!(files->lut_name = strdup(lut_path))) return FAIL_MEMORY(error);
    return error_at(error, cube_read_file(lut_path, &files->lut, error), "lut");
}
