/* Opens a glTF primitive's accessors, decoding Draco data if it has any. */
#include "formats/gltf/primitive.h"

#include <stdlib.h>

static gltf_value draco_of(const gltf_primitive *primitive) {
    return gltf_extension(primitive->source, "KHR_draco_mesh_compression");
}

static gltf_value attribute_of(gltf_value owner, const char *name) {
    return gltf_member(gltf_required(owner, "attributes"), name);
}

static size_t declared_count(gltf_value reference, size_t fallback) {
    return gltf_unsigned(gltf_member(gltf_follow(reference, "accessors"), "count"), fallback, UINT32_MAX);
}

/* Allocates memory that lasts until the primitive is closed. Returns NULL after a failure. */
static void *allocate_decoded(gltf_primitive *primitive, size_t count, size_t item_size) {
    void *items = gltf_allocate_expanded(draco_of(primitive), count, item_size);
    if (!items || ARRAY_PUSH(primitive->decoded, items)) return items;
    free(items);
    gltf_fail_memory(&primitive->reader->document);
    return NULL;
}

/* Draco allocates whatever its stream declares, so check the counts first. The accessors' counts are only a loose
 * bound: encoders change a mesh without updating them. */
static void check_draco_size(const gltf_primitive *primitive, draco_size size) {
    gltf_value source = primitive->source;
    size_t vertices = declared_count(attribute_of(source, "POSITION"), 0);
    size_t corners = declared_count(gltf_member(source, "indices"), 3 * vertices);
    if (size.triangles > corners || size.vertices > vertices + corners)
        gltf_fail(draco_of(primitive), "holds %u triangles and %u vertices, far more than its accessors say",
                  size.triangles, size.vertices);
    if (size.triangles > RUTILE_MAX_TRIANGLES - primitive->reader->scene->stored_triangles)
        gltf_fail(source, "a scene stores at most %u triangles", RUTILE_MAX_TRIANGLES);
}

static void open_draco(gltf_primitive *primitive) {
    gltf_value extension = draco_of(primitive);
    byte_span data =
        gltf_view_bytes(primitive->reader, gltf_follow(gltf_required(extension, "bufferView"), "bufferViews"));
    draco_size size = {0};
    rutile_error cause;
    gltf_check_status(extension, draco_read_size(data, &size, &cause), &cause);
    check_draco_size(primitive, size);
    size_t max_triangles = size.triangles;
    uint32_t *indices = allocate_decoded(primitive, max_triangles, 3 * sizeof *indices);
    if (!indices) return;
    gltf_check_status(extension, draco_decode(data, &primitive->compressed, &cause), &cause);
    if (!primitive->compressed) return;

    size = draco_size_of(primitive->compressed);
    if (size.triangles > max_triangles) {
        gltf_fail(extension, "holds more triangles than its header says");
        return;
    }
    draco_copy_indices(primitive->compressed, indices);
    primitive->mode = GLTF_TRIANGLES;
    primitive->vertex_count = size.vertices;
    primitive->is_indexed = true;
    primitive->indices = (gltf_accessor){
        .count = 3 * (size_t)size.triangles, .width = 1, .dense = {(uint8_t *)indices, sizeof *indices, GLTF_UINT32}};
}

gltf_primitive gltf_open_primitive(gltf_reader *reader, gltf_value source, gltf_mode mode) {
    gltf_primitive primitive = {.reader = reader, .source = source, .mode = mode};
    if (draco_of(&primitive).json) {
        open_draco(&primitive);
        return primitive;
    }
    gltf_value indices = gltf_member(source, "indices");
    primitive.vertex_count = gltf_open_vectors(reader, attribute_of(source, "POSITION"), 3, 3).count;
    primitive.is_indexed = indices.json;
    primitive.indices = gltf_open_indices(reader, indices);
    return primitive;
}

void gltf_close_primitive(gltf_primitive *primitive) {
    draco_destroy(primitive->compressed);
    for (size_t i = 0; i < primitive->decoded.count; i++) free(primitive->decoded.items[i]);
    free(primitive->decoded.items);
}

gltf_accessor gltf_open_per_vertex(gltf_primitive *primitive, gltf_value reference, size_t min_width,
                                   size_t max_width) {
    gltf_accessor accessor = gltf_open_vectors(primitive->reader, reference, min_width, max_width);
    if (!reference.json || accessor.count == primitive->vertex_count) return accessor;
    gltf_fail(reference, "has %zu elements, but POSITION has %zu", accessor.count, primitive->vertex_count);
    return (gltf_accessor){0};
}

gltf_accessor gltf_open_attribute(gltf_primitive *primitive, const char *name, size_t min_width, size_t max_width) {
    gltf_value reference = attribute_of(primitive->source, name);
    gltf_value in_draco = primitive->compressed ? attribute_of(draco_of(primitive), name) : (gltf_value){0};
    if (!in_draco.json) return gltf_open_per_vertex(primitive, reference, min_width, max_width);

    uint32_t id = (uint32_t)gltf_unsigned(in_draco, 0, UINT32_MAX);
    draco_attribute found = draco_find_attribute(primitive->compressed, id);
    if (!found.component || found.width < min_width || found.width > max_width)
        gltf_fail(in_draco, "the Draco data has no attribute %u of the right type", id);
    bool normalized = gltf_boolean(gltf_member(gltf_follow(reference, "accessors"), "normalized"), found.normalized);
    uint8_t *elements = allocate_decoded(primitive, primitive->vertex_count, found.element_size);
    if (!elements) return (gltf_accessor){0};
    if (!draco_copy_attribute(primitive->compressed, id, elements)) gltf_fail(in_draco, "lacks some of its values");
    return (gltf_accessor){.count = primitive->vertex_count,
                           .width = found.width,
                           .normalized = normalized,
                           .dense = {elements, found.element_size, (gltf_component)found.component}};
}
