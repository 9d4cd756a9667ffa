/* Parses the GLB header and chunks. */
#include "formats/gltf/container.h"

#include "base/error.h"

#include <string.h>

/* Little-endian, like every processor that Rutile runs on. */
typedef struct glb_header {
    char signature[4];
    uint32_t version, length;
} glb_header;

typedef struct chunk_header {
    uint32_t length;
    char type[4];
} chunk_header;

static byte_span after(byte_span span, size_t skipped) {
    return (byte_span){span.bytes + skipped, span.size - skipped};
}

/* Advances `rest` past its first chunk. Sets `content` to the chunk's data if the chunk has this type. */
static rutile_status take_chunk(byte_span *rest, const char type[4], byte_span *content, rutile_error *error) {
    chunk_header header;
    if (rest->size < sizeof header) return FAIL(error, RUTILE_BAD_FILE, "the GLB is cut off in a chunk's header");
    memcpy(&header, rest->bytes, sizeof header);
    *rest = after(*rest, sizeof header);
    if (header.length > rest->size)
        return FAIL(error, RUTILE_BAD_FILE, "the GLB is cut off: a chunk has %zu of its %u bytes", rest->size,
                    header.length);
    if (memcmp(header.type, type, sizeof header.type) == 0) *content = (byte_span){rest->bytes, header.length};
    *rest = after(*rest, header.length);
    return RUTILE_OK;
}

static rutile_status unpack_glb(byte_span file, gltf_chunks *chunks, rutile_error *error) {
    glb_header header;
    if (file.size < sizeof header) return FAIL(error, RUTILE_BAD_FILE, "the GLB is cut off in its header");
    memcpy(&header, file.bytes, sizeof header);
    if (header.version != 2)
        return FAIL(error, RUTILE_BAD_FILE, "GLB version %u is not supported, only version 2", header.version);
    if (header.length > file.size)
        return FAIL(error, RUTILE_BAD_FILE, "the GLB is cut off: it has %zu of its %u bytes", file.size, header.length);
    if (header.length < sizeof header)
        return FAIL(error, RUTILE_BAD_FILE, "the GLB's header gives a length of only %u bytes", header.length);

    byte_span rest = after((byte_span){file.bytes, header.length}, sizeof header);
    TRY(take_chunk(&rest, "JSON", &chunks->json, error));
    if (!chunks->json.bytes) return FAIL(error, RUTILE_BAD_FILE, "the GLB's first chunk is not JSON");
    return rest.size > 0 ? take_chunk(&rest, "BIN\0", &chunks->binary, error) : RUTILE_OK;
}

rutile_status gltf_unpack(byte_span file, gltf_chunks *chunks, rutile_error *error) {
    *chunks = (gltf_chunks){0};
    if (file.size == 0) return FAIL(error, RUTILE_BAD_FILE, "the file is empty");
    if (span_starts_with(file, "glTF")) return unpack_glb(file, chunks, error);
    chunks->json = file;
    return RUTILE_OK;
}
