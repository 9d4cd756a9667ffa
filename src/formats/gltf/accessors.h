/* Accessors: typed arrays in a buffer. Opening one checks all of it, so that reading cannot fail. */
#ifndef FORMATS_GLTF_ACCESSORS_H
#define FORMATS_GLTF_ACCESSORS_H

#include "formats/gltf/reader.h"

/* An accessor with no buffer view costs the file nothing, so its count needs a limit of its own. */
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
    const uint8_t *first; /* of any alignment */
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

/* Some elements of an accessor. */
typedef struct gltf_selection {
    size_t count;
    uint32_t *elements; /* rising; NULL: the first `count` */
} gltf_selection;

/* Each gives a count of 0 for an absent reference, and after a failure. */
gltf_accessor gltf_open_vectors(gltf_reader *reader, gltf_value reference, size_t min_width, size_t max_width);
gltf_accessor gltf_open_matrices(gltf_reader *reader, gltf_value reference);
gltf_accessor gltf_open_indices(gltf_reader *reader, gltf_value reference);

/* Writes each selected element `stride` floats after the last. */
void gltf_read_vectors(const gltf_accessor *accessor, gltf_selection selection, float *vectors, size_t stride);
void gltf_read_indices(const gltf_accessor *accessor, uint32_t *indices);

/* Every element, packed, from malloc. NULL if there is none, and after a failure. */
float *gltf_read_all(gltf_value reference, const gltf_accessor *accessor);

#endif
