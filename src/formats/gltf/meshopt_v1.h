/* The parts of KHR_meshopt_compression that meshoptimizer before 0.23 cannot decode. */
#ifndef FORMATS_GLTF_MESHOPT_V1_H
#define FORMATS_GLTF_MESHOPT_V1_H

#include "base/file.h"

enum { MESHOPT_V1_HEADER = 0xa1, MESHOPT_MAX_STRIDE = 256 };

/* Decodes attributes in bitstream version 1. `stride` is a multiple of 4. Returns false if the data is damaged. */
bool meshopt_v1_decode(byte_span data, size_t count, size_t stride, uint8_t *elements);

/* The COLOR filter: converts YCoCg to RGB in place. `stride` is 4 or 8. */
void meshopt_v1_filter_colors(void *elements, size_t count, size_t stride);

#endif
