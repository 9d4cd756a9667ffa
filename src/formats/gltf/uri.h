/* Loads the bytes of a glTF URI: a data URI or a local file. */
#ifndef FORMATS_GLTF_URI_H
#define FORMATS_GLTF_URI_H

#include "formats/gltf/json.h"

/* A zeroed gltf_resource is empty. */
typedef struct gltf_resource {
    byte_span data;
    bool is_file; /* if true, the document owns the bytes; otherwise they are from malloc */
} gltf_resource;

/* A path is relative to the document's folder. A URL is a failure. If `unreadable` is not NULL, a file that cannot be
 * opened is reported there and does not fail the document. The caller frees the result, also after a failure. */
gltf_resource gltf_load_uri(gltf_value uri, rutile_error *unreadable);
void gltf_resource_free(gltf_resource *resource);

#endif
