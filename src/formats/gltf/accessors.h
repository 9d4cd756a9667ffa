/* glTF accessors: typed arrays in a buffer. Opening an accessor validates all of it, so that reading cannot fail. */
#ifndef FORMATS_GLTF_ACCESSORS_H
#define FORMATS_GLTF_ACCESSORS_H

#include "formats/gltf/reader.h"

/* An accessor without a bufferView takes no space in the file, so its count needs a limit of its own. */
#define GLTF_MAX_UNSTORED_ELEMENTS 16777216u

typedef enum gltf_component {
    GLTF_INT8 = 5120,
    GLTF_UINT8 = 5121,
    GLTF_INT16 = 5122,
    GLTF_UINT16 = 5123,
    GLTF_UINT32 = 5125,
    GLTF_FLOAT = 5126,
} gltf_component;

typedef struct gltf_elements {
    const uint8_t *first; /* may be unaligned */
    size_t stride;
    gltf_component component;
} gltf_elements;

typedef struct gltf_accessor {
    size_t count;
    size_t width; /* components in an element */
    bool normalized;
    gltf_elements dense;
    size_t sparse_count;
    gltf_elements sparse_indices, sparse_values;
} gltf_accessor;

/* A subset of an accessor's elements. */
typedef struct gltf_selection {
    size_t count;
    uint32_t *elements; /* increasing indices; NULL selects the first `count` */
} gltf_selection;

/* These open the accessor that `reference` indexes. The count is 0 if the reference is absent, and after a failure. */
gltf_accessor gltf_open_vectors(gltf_reader *reader, gltf_value reference, size_t min_width, size_t max_width);
gltf_accessor gltf_open_matrices(gltf_reader *reader, gltf_value reference);
gltf_accessor gltf_open_indices(gltf_reader *reader, gltf_value reference);

/* Converts the selected elements to floats, and writes them `stride` floats apart. */
void gltf_read_vectors(const gltf_accessor *accessor, gltf_selection selection, float *vectors, size_t stride);
void gltf_read_indices(const gltf_accessor *accessor, uint32_t *indices);

/* Returns all elements as packed floats, which the caller frees. NULL if there are none, and after a failure. */
float *gltf_read_all(gltf_value reference, const gltf_accessor *accessor);

#endif
