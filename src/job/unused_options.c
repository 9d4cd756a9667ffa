/* The public functions that warn of options which have no effect. */
#include "formats/formats.h"
#include "formats/video/video.h"
#include "render/picture.h"
#include "settings/unused.h"

static output_kinds kinds_of(const char *const *paths, uint32_t count, uint32_t bits) {
    output_kinds kinds = {.has_picture = count > 0};
    for (uint32_t i = 0; i < count; i++) {
        output_encoding encoding;
        kinds.has_video |= path_is_video(paths[i]);
        const char *path = path_is_video(paths[i]) ? "frame.jpg" : paths[i]; /* a video is as lossy as a JPEG */
        bool is_film = formats_output_encoding(path, &encoding, NULL) != RUTILE_OK;
        if (!is_film && encoding == OUTPUT_LINEAR) continue;
        kinds.has_srgb = true;
        kinds.has_lossy |= is_film || output_is_lossy(encoding);
        kinds.has_lossless |= is_film || !output_is_lossy(encoding);
        kinds.has_8_bits |= is_film || output_bits(encoding, bits) == 8;
    }
    return kinds;
}

void rutile_scene_warn_of_unused(rutile_scene *scene) {
    warn_of_unused_options(&(option_context){.settings = scene->settings, .scene = scene}, NULL, true,
                           &scene->warnings);
}

void rutile_picture_warn_of_unused(rutile_picture *picture, const rutile_settings *settings, const rutile_scene *scene,
                                   const char *const *outputs, uint32_t output_count, rutile_settings *used,
                                   bool is_last) {
    output_kinds kinds = kinds_of(outputs, output_count, settings->values.finish.bits);
    shot_properties shot = {picture->shot.projection,        picture->has_sky,
                            picture->camera.lens_radius > 0, picture->uses_fov,
                            picture->film.is_transparent,    picture->has_catcher};
    warning_list found = {0};
    warn_of_unused_options(&(option_context){settings, scene, scene ? &shot : NULL, &kinds}, used, is_last, &found);
    for (size_t i = 0; i < found.count; i++) picture_warn(picture, found.items[i]);
    warnings_free(&found);
}
