/* Splits a .gltf or .glb file into its JSON and its binary chunk. */
#ifndef FORMATS_GLTF_CONTAINER_H
#define FORMATS_GLTF_CONTAINER_H

#include "base/file.h"

/* Both spans point into the file. */
typedef struct gltf_chunks {
    byte_span json;
    byte_span binary; /* `bytes` is NULL if there is none */
} gltf_chunks;

/* Recognises a GLB by its magic number, whatever the file's extension. */
rutile_status gltf_unpack(byte_span file, gltf_chunks *chunks, rutile_error *error);

#endif
