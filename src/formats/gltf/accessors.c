/* Validates and reads glTF accessors, dense and sparse. */
#include "formats/gltf/accessors.h"

#include <string.h>

enum { MATRIX_WIDTH = 16, MAX_STRIDE = 65536 }; /* glTF limits byteStride to 252, but larger ones work */

#define LOAD(type, bytes) (*(type *)memcpy(&(type){0}, bytes, sizeof(type)))

/* Returns the size of a componentType in bytes, or 0 if it is invalid. */
static size_t component_size(size_t component) {
    switch (component) {
    case GLTF_INT8:
    case GLTF_UINT8: return 1;
    case GLTF_INT16:
    case GLTF_UINT16: return 2;
    case GLTF_UINT32:
    case GLTF_FLOAT: return 4;
    default: return 0;
    }
}

static uint32_t load_index(const gltf_elements *elements, size_t element) {
    const uint8_t *bytes = elements->first + element * elements->stride;
    switch (elements->component) {
    case GLTF_UINT8: return *bytes;
    case GLTF_UINT16: return LOAD(uint16_t, bytes);
    default: return LOAD(uint32_t, bytes);
    }
}

/* Converts an integer component to float. The most negative normalized value is clamped to -1, as glTF specifies. */
static float scale_integer(float value, float greatest, bool normalized) {
    return normalized ? MAX(value / greatest, -1) : value;
}

static float load_component(const uint8_t *element, size_t i, gltf_component component, bool normalized) {
    switch (component) {
    case GLTF_INT8: return scale_integer((int8_t)element[i], INT8_MAX, normalized);
    case GLTF_UINT8: return scale_integer(element[i], UINT8_MAX, normalized);
    case GLTF_INT16: return scale_integer(LOAD(int16_t, element + 2 * i), INT16_MAX, normalized);
    case GLTF_UINT16: return scale_integer(LOAD(uint16_t, element + 2 * i), UINT16_MAX, normalized);
    case GLTF_UINT32: return scale_integer((float)LOAD(uint32_t, element + 4 * i), (float)UINT32_MAX, normalized);
    default: return LOAD(float, element + 4 * i);
    }
}

static gltf_component read_component(gltf_value owner, bool for_indices) {
    gltf_value value = gltf_required(owner, "componentType");
    size_t code = gltf_unsigned(value, GLTF_UINT8, SIZE_MAX);
    if (for_indices && code != GLTF_UINT8 && code != GLTF_UINT16 && code != GLTF_UINT32)
        gltf_fail(value, "is %zu, but indices must be unsigned integers: 5121, 5123 or 5125", code);
    if (component_size(code) == 0) gltf_fail(value, "%zu is not a component type", code);
    return gltf_failed(owner.document) ? GLTF_UINT8 : (gltf_component)code;
}

/* Locates `count` elements by the bufferView and byteOffset of `owner`, and checks that they fit in the view. */
static gltf_elements locate(gltf_reader *reader, gltf_value owner, gltf_component component, size_t width,
                            size_t count) {
    gltf_value view = gltf_follow(gltf_required(owner, "bufferView"), "bufferViews");
    byte_span data = gltf_view_bytes(reader, view);
    size_t size = width * component_size(component);
    size_t offset = gltf_unsigned(gltf_member(owner, "byteOffset"), 0, SIZE_MAX);
    size_t stride = gltf_unsigned(gltf_member(view, "byteStride"), 0, MAX_STRIDE);
    if (stride == 0) stride = size;
    if (stride < size) gltf_fail(owner, "elements of %zu bytes do not fit a byteStride of %zu", size, stride);

    size_t extent = count > 0 ? (count - 1) * stride + size : 0;
    if (offset > data.size || extent > data.size - offset)
        gltf_fail(owner, "%zu elements from offset %zu end past the %zu bytes of bufferViews[%zu]", count, offset,
                  data.size, gltf_index(view));
    bool is_there = count > 0 && !gltf_failed(&reader->document);
    return (gltf_elements){is_there ? data.bytes + offset : NULL, stride, component};
}

static void open_sparse(gltf_reader *reader, gltf_value sparse, gltf_accessor *accessor) {
    size_t count = gltf_unsigned(gltf_required(sparse, "count"), 0, accessor->count);
    gltf_value indices = gltf_required(sparse, "indices"), values = gltf_required(sparse, "values");
    accessor->sparse_count = count;
    accessor->sparse_indices = locate(reader, indices, read_component(indices, true), 1, count);
    accessor->sparse_values = locate(reader, values, accessor->dense.component, accessor->width, count);
    if (!accessor->sparse_indices.first) return;
    for (size_t i = 0, least = 0; i < count && !gltf_failed(&reader->document); i++) {
        size_t index = load_index(&accessor->sparse_indices, i);
        if (index >= accessor->count)
            gltf_fail(indices, "index %zu is out of range: there are %zu elements", index, accessor->count);
        if (index < least) gltf_fail(indices, "must rise, but %zu follows %zu", index, least - 1);
        least = index + 1;
    }
}

static size_t read_width(gltf_value type, size_t least, size_t most) {
    static const char *const vectors[] = {"SCALAR", "VEC2", "VEC3", "VEC4"}, *const matrix = "MAT4";
    return least + gltf_choice(type, least == MATRIX_WIDTH ? &matrix : vectors + least - 1, most - least + 1);
}

static gltf_accessor open_accessor(gltf_reader *reader, gltf_value reference, size_t min_width, size_t max_width,
                                   bool for_indices) {
    static const uint8_t zeros[MATRIX_WIDTH * sizeof(float)];
    gltf_value source = gltf_follow(reference, "accessors");
    if (!source.json) return (gltf_accessor){0};

    bool is_stored = gltf_member(source, "bufferView").json;
    gltf_accessor accessor = {0};
    accessor.width = read_width(gltf_required(source, "type"), min_width, max_width);
    accessor.count =
        gltf_unsigned(gltf_required(source, "count"), 0, is_stored ? UINT32_MAX : GLTF_MAX_UNSTORED_ELEMENTS);
    accessor.normalized = gltf_boolean(gltf_member(source, "normalized"), false);
    gltf_component component = read_component(source, for_indices);
    accessor.dense = is_stored ? locate(reader, source, component, accessor.width, accessor.count)
                               : (gltf_elements){zeros, 0, component};
    gltf_value sparse = gltf_member(source, "sparse");
    if (sparse.json) open_sparse(reader, sparse, &accessor);
    return gltf_failed(&reader->document) ? (gltf_accessor){0} : accessor;
}

gltf_accessor gltf_open_vectors(gltf_reader *reader, gltf_value reference, size_t min_width, size_t max_width) {
    return open_accessor(reader, reference, min_width, max_width, false);
}

gltf_accessor gltf_open_matrices(gltf_reader *reader, gltf_value reference) {
    return open_accessor(reader, reference, MATRIX_WIDTH, MATRIX_WIDTH, false);
}

gltf_accessor gltf_open_indices(gltf_reader *reader, gltf_value reference) {
    return open_accessor(reader, reference, 1, 1, true);
}

/* Returns an element's bytes, after sparse substitution. `next_sparse` is a cursor: start it at 0, and request elements
 * in increasing order. */
static const uint8_t *element_bytes(const gltf_accessor *accessor, size_t element, size_t *next_sparse) {
    for (; *next_sparse < accessor->sparse_count; ++*next_sparse) {
        size_t replaced = load_index(&accessor->sparse_indices, *next_sparse);
        if (replaced == element) return accessor->sparse_values.first + *next_sparse * accessor->sparse_values.stride;
        if (replaced > element) break;
    }
    return accessor->dense.first + element * accessor->dense.stride;
}

void gltf_read_vectors(const gltf_accessor *accessor, gltf_selection selection, float *vectors, size_t stride) {
    size_t next_sparse = 0;
    for (size_t i = 0; i < selection.count; i++) {
        const uint8_t *element = element_bytes(accessor, selection.elements ? selection.elements[i] : i, &next_sparse);
        for (size_t c = 0; c < accessor->width; c++)
            vectors[i * stride + c] = load_component(element, c, accessor->dense.component, accessor->normalized);
    }
}

void gltf_read_indices(const gltf_accessor *accessor, uint32_t *indices) {
    for (size_t i = 0; i < accessor->count; i++) indices[i] = load_index(&accessor->dense, i);
    for (size_t i = 0; i < accessor->sparse_count; i++)
        indices[load_index(&accessor->sparse_indices, i)] = load_index(&accessor->sparse_values, i);
}

float *gltf_read_all(gltf_value reference, const gltf_accessor *accessor) {
    if (accessor->count == 0) return NULL;
    float *values = gltf_allocate_expanded(reference, accessor->count, accessor->width * sizeof *values);
    if (values) gltf_read_vectors(accessor, (gltf_selection){.count = accessor->count}, values, accessor->width);
    return values;
}
