/* The bytes that a URI stands for: its own, or those of a local file. */
#ifndef FORMATS_GLTF_URI_H
#define FORMATS_GLTF_URI_H

#include "formats/gltf/json.h"

/* A zeroed one holds nothing. */
typedef struct gltf_resource {
    byte_span data;
    bool is_file; /* then the document owns the bytes. Otherwise they are from malloc */
} gltf_resource;

/* A path starts from the document's folder. A URL is a failure. The caller frees the result, also after one.
 * Given `unreadable`, a file that cannot be opened is described there and is no failure. */
gltf_resource gltf_load_uri(gltf_value uri, rutile_error *unreadable);
void gltf_resource_free(gltf_resource *resource);

#endif
