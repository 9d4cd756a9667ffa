/* Calls Draco's C++ decoder, for KHR_draco_mesh_compression. */
extern "C" {
#include "formats/gltf/draco.h"

#include "base/error.h"
}

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct draco_mesh : draco::Mesh {};

namespace {

draco::DecoderBuffer buffer_of(byte_span data) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data.bytes), data.size);
    return buffer;
}

/* Runs `work`, and converts its status or exception to a rutile_status. No exception may reach C. */
template <typename Work> rutile_status guarded(rutile_error *error, Work work) {
    try {
        draco::Status status = work();
        return status.ok() ? RUTILE_OK : FAIL(error, RUTILE_BAD_FILE, "bad Draco data: %s", status.error_msg());
    } catch (const std::bad_alloc &) {
        return FAIL_MEMORY(error);
    } catch (const std::exception &exception) {
        return FAIL(error, RUTILE_BAD_FILE, "bad Draco data: %s", exception.what());
    }
}

/* Reads the triangle and vertex counts at the start of the connectivity data. Their encoding changed in bitstream
 * version 2.2. */
bool read_counts(draco::DecoderBuffer *buffer, const draco::DracoHeader &header, draco_size *size) {
    int version = DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor);
    bool is_sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING;
    bool is_old = version < DRACO_BITSTREAM_VERSION(2, 2);
    bool is_varint = is_sequential ? !is_old : header.version_major >= 2;
    auto read = [&](uint32_t *count) { return is_varint ? draco::DecodeVarint(count, buffer) : buffer->Decode(count); };
    if (is_sequential) return read(&size->triangles) && read(&size->vertices);
    uint8_t traversal;
    uint32_t new_vertices;
    return buffer->Decode(&traversal) && (!is_old || read(&new_vertices)) && read(&size->vertices) &&
           read(&size->triangles);
}

uint32_t component_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return 5120;
    case draco::DT_UINT8: return 5121;
    case draco::DT_INT16: return 5122;
    case draco::DT_UINT16: return 5123;
    case draco::DT_INT32: /* some encoders store joint indices as int32 */
    case draco::DT_UINT32: return 5125;
    case draco::DT_FLOAT32: return 5126;
    default: return 0;
    }
}

} // namespace

rutile_status draco_read_size(byte_span data, draco_size *size, rutile_error *error) {
    return guarded(error, [&] {
        draco::DecoderBuffer buffer = buffer_of(data);
        draco::DracoHeader header;
        draco::GeometryMetadata metadata;
        DRACO_RETURN_IF_ERROR(draco::PointCloudDecoder::DecodeHeader(&buffer, &header));
        if (header.encoder_type != draco::TRIANGULAR_MESH) return draco::ErrorStatus("it is not a mesh");
        bool has_metadata = header.flags & METADATA_FLAG_MASK;
        bool is_read = (!has_metadata || draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) &&
                       read_counts(&buffer, header, size);
        return is_read ? draco::OkStatus() : draco::ErrorStatus("its header is damaged or cut off");
    });
}

rutile_status draco_decode(byte_span data, draco_mesh **mesh, rutile_error *error) {
    return guarded(error, [&] {
        draco::DecoderBuffer buffer = buffer_of(data);
        auto decoded = std::make_unique<draco_mesh>();
        draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, decoded.get());
        *mesh = status.ok() ? decoded.release() : nullptr;
        return status;
    });
}

void draco_destroy(draco_mesh *mesh) { delete mesh; }

draco_size draco_size_of(const draco_mesh *mesh) { return {mesh->num_faces(), mesh->num_points()}; }

void draco_copy_indices(const draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
        for (draco::PointIndex corner : mesh->face(face)) *indices++ = corner.value();
}

draco_attribute draco_find_attribute(const draco_mesh *mesh, uint32_t id) {
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    if (!attribute) return {};
    return {component_of(attribute->data_type()), attribute->normalized(), attribute->num_components(),
            static_cast<size_t>(attribute->byte_stride())};
}

bool draco_copy_attribute(const draco_mesh *mesh, uint32_t id, uint8_t *elements) {
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    if (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->num_points()) return false;
    for (draco::PointIndex vertex(0); vertex < mesh->num_points(); ++vertex, elements += attribute->byte_stride()) {
        draco::AttributeValueIndex value = attribute->mapped_index(vertex);
        if (value.value() >= attribute->size()) return false;
        attribute->GetValue(value, elements);
    }
    return true;
}
