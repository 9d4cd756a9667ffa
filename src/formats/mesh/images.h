/* The files that a mesh file names. */
#ifndef FORMATS_MESH_IMAGES_H
#define FORMATS_MESH_IMAGES_H

#include "formats/image/texture.h"
#include "formats/named_file.h"
#include "formats/text.h"

#include <jansson.h>

typedef struct named_images {
    rutile_scene *scene;
    named_files named;          /* holds the bytes of the images, and of whatever else the mesh names */
    ARRAY(encoded_image) files; /* each one's place is its path */
    json_t *ids;                /* of the images, by path */
} named_images;

/* Opens what `text` calls `name`: a path from its own folder, with either kind of slash. A path from the exporter's
 * machine stands for the file of that name in the same folder; an image is also looked for in a folder for textures,
 * and with other endings. `*path` is from malloc, and is NULL, with a warning that ends in `consequence`, if there is
 * no such file. `*data` lasts as long as `images`. A URL is a failure. */
rutile_status open_named_file(named_images *images, const text_reader *text, text_word name, const char *consequence,
                              char **path, byte_span *data);

/* Reserves each file once. RUTILE_NONE, with a warning, for one that cannot be read. */
rutile_status images_find(named_images *images, const text_reader *text, text_word name, rutile_id *image);

rutile_status images_decode(const named_images *images, uint32_t threads, rutile_error *error);
void images_free(named_images *images);

#endif
