/* A C interface to the Draco mesh decoder. Error messages give the cause; the caller adds the file and location. */
#ifndef FORMATS_GLTF_DRACO_H
#define FORMATS_GLTF_DRACO_H

#include "base/file.h"

typedef struct draco_mesh draco_mesh;

typedef struct draco_size {
    uint32_t triangles, vertices;
} draco_size;

typedef struct draco_attribute {
    uint32_t component; /* glTF's componentType; 0 if the attribute is absent, or of a type that glTF lacks */
    bool normalized;
    size_t width, element_size;
} draco_attribute;

/* Reads the counts in the stream's header, without decoding. Attribute seams may add vertices, up to three per
 * triangle. */
rutile_status draco_read_size(byte_span data, draco_size *size, rutile_error *error);

rutile_status draco_decode(byte_span data, draco_mesh **mesh, rutile_error *error);
void draco_destroy(draco_mesh *mesh);

draco_size draco_size_of(const draco_mesh *mesh);
void draco_copy_indices(const draco_mesh *mesh, uint32_t *indices);

draco_attribute draco_find_attribute(const draco_mesh *mesh, uint32_t id);

/* Writes one element per vertex. Returns false if the attribute lacks a value for some vertex. */
bool draco_copy_attribute(const draco_mesh *mesh, uint32_t id, uint8_t *elements);

#endif
