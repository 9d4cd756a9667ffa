/* A model's images, from a file's bytes into the scene. All are reserved first, so that the scene's texels stay where
 * they are while they are decoded in parallel. An image that cannot be decoded is left out with a warning; one beyond a
 * limit is an error. Every message starts with the image's `place`.
 *
 * An image is turned as its orientation tag says. If its colours are not sRGB it is added twice: as it is stored, for
 * use as data, and then in sRGB. */
#ifndef FORMATS_IMAGE_TEXTURE_H
#define FORMATS_IMAGE_TEXTURE_H

#include "base/file.h"
#include "scene/scene.h"

typedef struct encoded_image {
    byte_span data;
    const char *place; /* such as "chair.glb: images[2]" */
    rutile_id id;
    bool ignores_tags; /* of orientation and colour, as glTF does */
} encoded_image;

/* Knows the format by its first bytes, reads the header, adds an image of that size to the scene and sets `id`,
 * which is RUTILE_NONE for one that is left out. */
rutile_status textures_reserve(rutile_scene *scene, encoded_image *image, rutile_error *error);

/* One image by itself. Unlike the above, this fails if it cannot be decoded. */
rutile_status texture_read_file(rutile_scene *scene, const char *path, rutile_id *id, rutile_error *error);

/* Fills reserved images. One that fails is taken from the scene's materials. `threads` may be 0 for all. */
rutile_status textures_decode(rutile_scene *scene, const encoded_image *images, size_t count, uint32_t threads,
                              rutile_error *error);

#endif
