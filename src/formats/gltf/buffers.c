/* Reads glTF buffers and buffer views. */
#include "formats/gltf/reader.h"

byte_span gltf_retain_resource(gltf_reader *reader, gltf_resource resource) {
    if (!gltf_failed(&reader->document) && ARRAY_PUSH(reader->resources, resource)) return resource.data;
    gltf_fail_memory(&reader->document);
    gltf_resource_free(&resource);
    return (byte_span){0};
}

static byte_span read_buffer(gltf_reader *reader, gltf_value buffer) {
    size_t length = gltf_unsigned(gltf_required(buffer, "byteLength"), 0, SIZE_MAX);
    bool is_chunk = gltf_index(buffer) == 0 && reader->binary_chunk.bytes && !gltf_member(buffer, "uri").json;
    byte_span data = is_chunk ? reader->binary_chunk
                              : gltf_retain_resource(reader, gltf_load_uri(gltf_required(buffer, "uri"), NULL));
    if (data.size >= length) return (byte_span){data.bytes, length};
    const char *uri = gltf_string(gltf_member(buffer, "uri"), "the binary chunk");
    gltf_fail(buffer, "%.80s is cut off: it has %zu of its %zu bytes", uri, data.size, length);
    return (byte_span){0};
}

static byte_span use_buffer(gltf_reader *reader, gltf_value reference) {
    gltf_value buffer = gltf_follow(reference, "buffers");
    if (!buffer.json) return (byte_span){0};
    byte_span *known = &reader->buffers[gltf_index(buffer)];
    if (!known->bytes) *known = read_buffer(reader, buffer);
    return *known;
}

static byte_span stored_bytes(gltf_reader *reader, gltf_value view) {
    byte_span buffer = use_buffer(reader, gltf_required(view, "buffer"));
    size_t offset = gltf_unsigned(gltf_member(view, "byteOffset"), 0, SIZE_MAX);
    size_t length = gltf_unsigned(gltf_required(view, "byteLength"), 0, SIZE_MAX);
    if (offset > buffer.size || length > buffer.size - offset)
        gltf_fail(view, "%zu bytes from offset %zu end past the %zu of its buffer", length, offset, buffer.size);
    if (gltf_failed(&reader->document) || length == 0) return (byte_span){0};
    return (byte_span){buffer.bytes + offset, length};
}

byte_span gltf_view_bytes(gltf_reader *reader, gltf_value view) {
    gltf_value compressed = gltf_extension(view, "KHR_meshopt_compression");
    if (!compressed.json) compressed = gltf_extension(view, "EXT_meshopt_compression");
    if (!compressed.json) return stored_bytes(reader, view);
    byte_span *known = &reader->decoded_views[gltf_index(view)];
    if (!known->bytes)
        *known = gltf_retain_resource(reader, gltf_decode_meshopt(compressed, stored_bytes(reader, compressed)));
    return *known;
}
