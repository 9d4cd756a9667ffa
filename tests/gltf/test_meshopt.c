/* Views that meshoptimizer's encoder has compressed, in each mode and with each filter. */
#include "formats/gltf/meshopt_v1.h"
#include "gltf/models.h"
#include "images/damage.h"

#include <meshoptimizer.h>

enum { SHORT = 5122, UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126, BYTE = 5120, UNSIGNED_BYTE = 5121 };

static uint8_t encoded[1024];

static byte_span encode_attributes(const void *elements, size_t count, size_t stride) {
    return (byte_span){encoded, meshopt_encodeVertexBuffer(encoded, sizeof encoded, elements, count, stride)};
}

typedef struct compressed_view {
    const char *extension, *mode, *filter, *type;
    int component;
    size_t count, stride;
} compressed_view;

/* The view is accessor 1. Its own buffer is a fallback, which has no data. */
static rutile_status read_view(compressed_view view, byte_span data, const char *primitive) {
    return read_with_data(
        text("'buffers':[{'byteLength':%zu},{'byteLength':999}],'bufferViews':[{'buffer':0,'byteLength':36},"
             "{'buffer':1,'byteLength':999,'byteStride':%zu,'extensions':{'%s_meshopt_compression':{'buffer':0,"
             "'byteOffset':36,'byteLength':%zu,'count':%zu,'byteStride':%zu,'mode':'%s','filter':'%s'}}}],"
             "'accessors':[" TRIANGLE_ACCESSOR ",{'bufferView':1,'count':%zu,'type':'%s','componentType':%d,"
             "'normalized':true}],'meshes':[{'primitives':[{%s}]}]",
             36 + data.size, view.stride, view.extension, data.size, view.count, view.stride, view.mode, view.filter,
             view.count, view.type, view.component, primitive),
        data);
}

#define AS_POSITIONS "'attributes':{'POSITION':1}"
#define AS_TANGENTS "'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':1}"
#define AS_INDICES "'attributes':{'POSITION':0},'indices':1"

static void assert_all_near(const float *values, const float *expected, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++) assert_near(values[i], expected[i], tolerance);
}

static rutile_status read_positions(byte_span data) {
    return read_view((compressed_view){"EXT", "ATTRIBUTES", "NONE", "VEC3", FLOAT, 3, 12}, data, AS_POSITIONS);
}

TEST(attributes_and_indices_come_back_exactly) {
    assert_ok(read_positions(encode_attributes(triangle_positions, 3, 12)));
    assert_memory_equal(first_part()->positions, triangle_positions, sizeof triangle_positions);
    const unsigned indices[] = {0, 1, 2, 0, 2, 1}; /* each starts at the corner that the encoder would pick */
    size_t size = meshopt_encodeIndexBuffer(encoded, sizeof encoded, indices, 6);
    assert_ok(read_view((compressed_view){"EXT", "TRIANGLES", "NONE", "SCALAR", UNSIGNED_SHORT, 6, 2},
                        (byte_span){encoded, size}, AS_INDICES));
    assert_memory_equal(first_part()->indices, indices, sizeof indices);
    size = meshopt_encodeIndexSequence(encoded, sizeof encoded, indices, 6);
    assert_ok(read_view((compressed_view){"KHR", "INDICES", "NONE", "SCALAR", UNSIGNED_INT, 6, 4},
                        (byte_span){encoded, size}, AS_INDICES));
    assert_memory_equal(first_part()->indices, indices, sizeof indices);
}

static void assert_filtered(const char *filter, int component, size_t stride, const void *filtered,
                            const float *expected, double tolerance) {
    assert_ok(read_view((compressed_view){"KHR", "ATTRIBUTES", filter, "VEC4", component, 3, stride},
                        encode_attributes(filtered, 3, stride), AS_TANGENTS));
    assert_all_near(first_part()->tangents, expected, 12, tolerance);
}

TEST(each_filter_gives_its_values_back_within_their_precision) {
    const float tangents[12] = {0.6f, 0, 0.8f, 1, 0.36f, -0.48f, -0.8f, -1, 0, 1, 0, 1};
    const float quaternions[12] = {0, 0, 0, 1, 0.1f, -0.5f, 0.86f, 0.02f, 0.8f, 0.2f, -0.4f, 0.4f};
    uint32_t filtered[12];
    meshopt_encodeFilterOct(filtered, 3, 4, 8, tangents);
    assert_filtered("OCTAHEDRAL", BYTE, 4, filtered, tangents, 2.0 / 127);
    meshopt_encodeFilterOct(filtered, 3, 8, 12, tangents);
    assert_filtered("OCTAHEDRAL", SHORT, 8, filtered, tangents, 2.0 / 2047);
    meshopt_encodeFilterQuat(filtered, 3, 8, 12, quaternions);
    assert_filtered("QUATERNION", SHORT, 8, filtered, quaternions, 2.0 / 2047);
    meshopt_encodeFilterExp(filtered, 3, 16, 15, tangents);
    assert_filtered("EXPONENTIAL", FLOAT, 16, filtered, tangents, 1.0 / 8191);
}

/* The data below was encoded by meshoptimizer 1.0.1, since older releases cannot produce it. */

TEST(the_colour_filter_gives_its_colours_back) {
    const float colors[12] = {0.2f, 0.4f, 0.8f, 1, 1, 0.5f, 0, 0.25f, 0, 0, 0, 0};
    assert_filtered("COLOR", UNSIGNED_BYTE, 4, (const uint8_t[]){115, 180, 243, 255, 127, 127, 0, 160, 0, 0, 0, 128},
                    colors, 2.0 / 255);
    assert_filtered("COLOR", UNSIGNED_SHORT, 8,
                    (const uint16_t[]){1843, 64308, 65331, 4095, 2047, 2047, 0, 2560, 0, 0, 0, 2048}, colors,
                    2.0 / 4095);
}

enum { ELEMENTS = 33 };
static const uint8_t version_1[] = {
    161, 171, 180, 154, 119, 0,   2,   6,   10,  14,  18,  22,  26,  30,  34,  38,  42,  46,  50,  54,  58,  62,
    66,  70,  74,  78,  82,  86,  90,  94,  98,  102, 106, 110, 114, 118, 122, 126, 10,  0,   32,  8,   2,   0,
    128, 32,  8,   5,   53,  117, 117, 117, 6,   6,   6,   6,   117, 117, 117, 117, 6,   6,   6,   6,   1,   0,
    1,   0,   74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,
    74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  74,  10,  5,   245, 189, 125, 181, 245, 189, 125, 15,
    15,  181, 245, 189, 125, 181, 245, 189, 125, 15,  15,  1,   0,   11,  0,   88,  88,  88,  88,  88,  88,  88,
    88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,  88,
    88,  88,  88,  5,   42,  170, 170, 170, 170, 170, 170, 170, 1,   0,   2,   0,   18,  54,  90,  126, 162, 198,
    234, 14,  50,  86,  122, 158, 194, 230, 10,  46,  82,  118, 154, 190, 226, 6,   42,  78,  114, 150, 186, 222,
    2,   38,  74,  110, 9,   0,   0,   85,  86,  34,  34,  34,  51,  51,  51,  52,  68,  1,   0,   4,   0,   0,
    0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   85,  85,  85,  85,  0,   0,   0,   0,   1,   0,   50,  1};

TEST(version_1_is_decoded_in_each_kind_of_channel) {
    uint32_t elements[ELEMENTS][4];
    assert_true(meshopt_v1_decode(SPAN_OF(version_1), ELEMENTS, sizeof *elements, (uint8_t *)elements));
    for (uint32_t i = 0; i < ELEMENTS; i++)
        assert_array(uint32_t, elements[i], i * i, i / 5 | i * 3 % 4 << 8 | i * 37 % 256 << 16,
                     i * 5 % 16 << 13 ^ 0x55555555, i * 300 | i * i * 9 << 16);
}

static rutile_status read_version_1(byte_span data) {
    return read_view((compressed_view){"KHR", "ATTRIBUTES", "NONE", "VEC3", SHORT, ELEMENTS, 16}, data, AS_POSITIONS);
}

TEST(damaged_data_is_read_or_refused) {
    byte_span version_0 = encode_attributes(triangle_positions, 3, 12);
    assert_every_truncation_fails(version_0, read_positions, "EXT_meshopt_compression: the compressed data is damaged");
    assert_every_truncation_fails(SPAN_OF(version_1), read_version_1, "the compressed data is damaged");
    assert_true(count_refused_mutations(version_0, read_positions, "model.glb: ", 500) > 20);
    assert_true(count_refused_mutations(SPAN_OF(version_1), read_version_1, "model.glb: ", 1000) > 20);
}

TEST(a_stride_must_suit_its_mode_and_filter) {
    static const compressed_view views[] = {
        {"EXT", "ATTRIBUTES", "NONE", "VEC3", SHORT, 3, 6},
        {"EXT", "ATTRIBUTES", "QUATERNION", "VEC3", BYTE, 3, 4},
        {"EXT", "ATTRIBUTES", "OCTAHEDRAL", "VEC3", FLOAT, 3, 12},
        {"EXT", "TRIANGLES", "NONE", "VEC3", BYTE, 4, 4},
        {"EXT", "INDICES", "EXPONENTIAL", "VEC3", BYTE, 3, 4},
    };
    for (size_t i = 0; i < COUNT_OF(views); i++)
        assert_refused(read_view(views[i], SPAN_OF(version_1), AS_POSITIONS), "do not suit the mode");
}
