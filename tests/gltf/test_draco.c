/* Draco, on streams in its plain sequential coding, which is simple enough to write here. */
#include "gltf/building.h"
#include "images/damage.h"

enum { TRIANGLE_COUNT_AT = 11, POSITION_ID = 7, COLOR_ID = 3 };

static const float square_corners[12] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};

static byte_span square_stream(void) {
    static file_bytes stream;
    const byte_span pieces[] = {
        BYTES('D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0), /* version 2.2, a mesh, sequential, no flags */
        BYTES(2, 4, 1, 0, 1, 2, 0, 2, 3),                 /* triangles, vertices, and plain indices */
        BYTES(1, 2, 0, 9, 3, 0, POSITION_ID, 2, 2, 3, 1, COLOR_ID, 0, 0), /* 3 floats and 3 bytes, both plain */
        SPAN_OF(square_corners),
        BYTES(255, 0, 0, 0, 51, 0, 0, 0, 255, 0, 0, 0),
    };
    stream.count = 0;
    for (size_t i = 0; i < COUNT_OF(pieces); i++) put_bytes(&stream, pieces[i].bytes, pieces[i].size);
    return (byte_span){stream.items, stream.count};
}

/* Reads a Draco primitive whose texture coordinates are uncompressed. */
static rutile_status read_draco(byte_span stream, int position_id, unsigned corners) {
    char accessor[100];
    start_building();
    int view = add_view(stream);
    put_item(&built.accessors, "{'componentType':5126,'count':4,'type':'VEC3'}");
    put_item(&built.accessors, "{'componentType':5121,'count':4,'type':'VEC3','normalized':true}");
    snprintf(accessor, sizeof accessor, "{'componentType':5125,'count':%u,'type':'SCALAR'}", corners);
    put_item(&built.accessors, accessor);
    add_floats("VEC2", FLOATS(1, 2, 3, 4, 5, 6, 7, 8));
    return read_built(
        text("'extensionsRequired':['KHR_draco_mesh_compression'],'meshes':[{'primitives':[{'indices':3,"
             "'attributes':{'POSITION':1,'COLOR_0':2,'TEXCOORD_0':4},'extensions':{"
             "'KHR_draco_mesh_compression':{'bufferView':%d,'attributes':{'POSITION':%d,'COLOR_0':%d}}}}]}]",
             view, position_id, COLOR_ID));
}

static rutile_status read_square(byte_span stream) { return read_draco(stream, POSITION_ID, 6); }

TEST(attributes_are_found_by_their_ids_beside_plain_ones) {
    assert_ok(read_square(square_stream()));
    assert_int_equal(first_part()->triangle_count, 2);
    assert_array(uint32_t, first_part()->indices, 0, 1, 2, 0, 2, 3);
    assert_memory_equal(first_part()->positions, square_corners, sizeof square_corners);
    assert_floats(first_part()->colors, 1, 0, 0, 1, 0, 0.2f, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1);
    assert_floats(first_part()->uvs[0], 1, 2, 3, 4, 5, 6, 7, 8);
    assert_refused(read_draco(square_stream(), 0, 6), "the Draco data has no attribute 0");
}

/* Three squares that differ in a corner, the first of them twice, and a damaged stream in a mesh that no scene shows.
 */
TEST(streams_that_are_decoded_ahead_reach_their_own_primitives) {
    start_building();
    for (int i = 0; i < 4; i++) {
        byte_span stream = square_stream();
        memcpy(memmem(stream.bytes, stream.size, square_corners, sizeof square_corners), &(float){-(float)i},
               sizeof(float));
        add_view((byte_span){stream.bytes, i < 3 ? stream.size : stream.size - 20});
    }
    put_item(&built.accessors, "{'componentType':5126,'count':4,'type':'VEC3'}");
#define PRIMITIVE(view)                                                                            \
    "{'attributes':{'POSITION':1},'extensions':{'KHR_draco_mesh_compression':{'bufferView':" #view \
    ",'attributes':{'POSITION':7}}}}"
    const char *meshes = "'meshes':[{'primitives':[" PRIMITIVE(3) "," PRIMITIVE(1) "," PRIMITIVE(2) "," PRIMITIVE(
        1) "]},"
           "{'primitives':[" PRIMITIVE(4) "]}]";
    assert_ok(read_built(text("'nodes':[{'mesh':0},{'mesh':1}],%s", meshes)));
    assert_int_equal(scene->meshes.count, 1);
    const float expected[] = {-2, 0, -1, 0};
    for (size_t i = 0; i < 4; i++) assert_true(scene->meshes.items[0].parts.items[i].positions[0] == expected[i]);
    assert_refused(read_built(text("'nodes':[{'mesh':0,'children':[1]},{'mesh':1}],%s", meshes)),
                   "meshes[1].primitives[0].extensions.KHR_draco_mesh_compression: bad Draco data");
}

TEST(a_false_count_is_refused_before_it_is_decoded) {
    byte_span whole = square_stream(), billion = BYTES(0x80, 0x94, 0xeb, 0xdc, 0x03);
    file_bytes stream = {0};
    put_bytes(&stream, whole.bytes, TRIANGLE_COUNT_AT);
    put_bytes(&stream, billion.bytes, billion.size);
    put_bytes(&stream, whole.bytes + TRIANGLE_COUNT_AT + 1, whole.size - TRIANGLE_COUNT_AT - 1);
    byte_span huge = {stream.items, stream.count};
    assert_refused(read_square(huge), "holds 1000000000 triangles and 4 vertices, far more than its accessors say");
    assert_refused(read_draco(huge, POSITION_ID, 3000000000), "at most 250000000 triangles");
    free(stream.items);
}

TEST(a_damaged_stream_is_read_or_refused) {
    assert_every_truncation_fails(square_stream(), read_square, "KHR_draco_mesh_compression: bad Draco data");
    assert_true(count_refused_mutations(square_stream(), read_square, "model.glb: ", 2000) > 500);
}
