/* Decodes buffer views in EXT_meshopt_compression or KHR_meshopt_compression. Parameters are validated first, because
 * meshoptimizer only asserts them. */
#include "formats/gltf/meshopt_v1.h"
#include "formats/gltf/reader.h"

#include <meshoptimizer.h>

enum { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES };
enum { FILTER_NONE, FILTER_OCTAHEDRAL, FILTER_QUATERNION, FILTER_EXPONENTIAL, FILTER_COLOR };

static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};

typedef struct encoding {
    size_t mode, filter, count, stride;
} encoding;

static bool is_possible(encoding e) {
    if (e.mode == MODE_TRIANGLES && e.count % 3 != 0) return false;
    if (e.mode != MODE_ATTRIBUTES) return e.filter == FILTER_NONE && (e.stride == 2 || e.stride == 4);
    if (e.filter == FILTER_NONE || e.filter == FILTER_EXPONENTIAL) return e.stride > 0 && e.stride % 4 == 0;
    return e.stride == 8 || (e.stride == 4 && e.filter != FILTER_QUATERNION);
}

static encoding read_encoding(gltf_value extension) {
    encoding e;
    e.mode = gltf_choice(gltf_required(extension, "mode"), modes, COUNT_OF(modes));
    e.filter = gltf_choice(gltf_member(extension, "filter"), filters, COUNT_OF(filters));
    e.count = gltf_unsigned(gltf_required(extension, "count"), 0, UINT32_MAX);
    e.stride = gltf_unsigned(gltf_required(extension, "byteStride"), 0, MESHOPT_MAX_STRIDE);
    if (!is_possible(e))
        gltf_fail(extension, "%zu elements of %zu bytes do not suit the mode %s with the filter %s", e.count, e.stride,
                  modes[e.mode], filters[e.filter]);
    return e;
}

static bool decode(encoding e, byte_span data, uint8_t *elements) {
    if (data.size == 0) return false;
    if (e.mode == MODE_TRIANGLES)
        return meshopt_decodeIndexBuffer(elements, e.count, e.stride, data.bytes, data.size) == 0;
    if (e.mode == MODE_INDICES)
        return meshopt_decodeIndexSequence(elements, e.count, e.stride, data.bytes, data.size) == 0;
    if (data.bytes[0] == MESHOPT_V1_HEADER) return meshopt_v1_decode(data, e.count, e.stride, elements);
    return meshopt_decodeVertexBuffer(elements, e.count, e.stride, data.bytes, data.size) == 0;
}

static void apply_filter(encoding e, uint8_t *elements) {
    if (e.filter == FILTER_OCTAHEDRAL) meshopt_decodeFilterOct(elements, e.count, e.stride);
    if (e.filter == FILTER_QUATERNION) meshopt_decodeFilterQuat(elements, e.count, e.stride);
    if (e.filter == FILTER_EXPONENTIAL) meshopt_decodeFilterExp(elements, e.count, e.stride);
    if (e.filter == FILTER_COLOR) meshopt_v1_filter_colors(elements, e.count, e.stride);
}

gltf_resource gltf_decode_meshopt(gltf_value extension, byte_span data) {
    encoding e = read_encoding(extension);
    uint8_t *elements = gltf_allocate_expanded(extension, e.count, e.stride);
    if (!elements) return (gltf_resource){0};
    if (decode(e, data, elements))
        apply_filter(e, elements);
    else
        gltf_fail(extension, "the compressed data is damaged or cut off");
    return (gltf_resource){.data = {elements, e.count * e.stride}};
}
