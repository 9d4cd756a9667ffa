/* Finds and loads the images and material libraries that an OBJ or PLY file names. */
#ifndef FORMATS_MESH_IMAGES_H
#define FORMATS_MESH_IMAGES_H

#include "formats/image/texture.h"
#include "formats/named_file.h"
#include "formats/text.h"

#include <jansson.h>

typedef struct named_images {
    rutile_scene *scene;
    named_files named;          /* owns the bytes of every file opened */
    ARRAY(encoded_image) files; /* each one's `place` is its path */
    json_t *ids;                /* maps a path to its image id */
} named_images;

/* Opens the file `name`, relative to the folder of `text`, with either kind of slash. If it is not there, tries its
 * base name in that folder, and for an image also in a textures folder and with other extensions. The caller frees
 * `*path`. If no file is found, `*path` is NULL and a warning ends in `consequence`. `*data` lasts as long as `images`.
 * A URL is a failure. */
rutile_status open_named_file(named_images *images, const text_reader *text, text_word name, const char *consequence,
                              char **path, byte_span *data);

/* Reserves the named image in the scene, once per file. Gives RUTILE_NONE, with a warning, if it cannot be read. */
rutile_status images_find(named_images *images, const text_reader *text, text_word name, rutile_id *image);

rutile_status images_decode(const named_images *images, uint32_t threads, rutile_error *error);
void images_free(named_images *images);

#endif
