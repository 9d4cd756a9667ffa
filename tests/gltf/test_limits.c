/* Small glTF files that declare huge counts. Each is refused before the memory is allocated. */
#include "gltf/models.h"

#include <unistd.h>

TEST(too_many_triangles_are_refused) {
    /* A triangle strip, whose indices are in a sparse file. */
    assert_int_equal(truncate(scratch_write("hole.bin", NULL, 0), 250000003), 0);
    assert_refused(read_json("model.gltf",
                             "{" TRIANGLE_MEMBERS ",'buffers':[{'uri':'hole.bin','byteLength':250000003}],"
                             "'bufferViews':[{'buffer':0,'byteLength':250000003}],'accessors':[" TRIANGLE_ACCESSOR
                             ",{'bufferView':0,'componentType':5121,'count':250000003,'type':'SCALAR'}],"
                             "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1,'mode':5}]}]}"),
                   "meshes[0].primitives[0]: a scene stores at most 250000000 triangles");
}

TEST(too_many_instances_are_refused) {
    assert_refused(
        read_with("'accessors':[" TRIANGLE_ACCESSOR ",{'componentType':5126,'count':16000000,'type':'VEC3'}],"
                  "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1}}}}]"),
        "nodes[0]: has 16000000 instances, but a scene holds at most 16000000 nodes");
}

TEST(a_view_that_expands_too_far_is_refused) {
    assert_refused(read_with("'bufferViews':[{'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':36,"
                             "'mode':'ATTRIBUTES','count':4000000000,'byteStride':12}}}]"),
                   "bufferViews[0].extensions.EXT_meshopt_compression: the file expands beyond the limit of 8 GiB");
}
