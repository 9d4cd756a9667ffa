/* A damaged glTF file gives either a valid scene or an error that starts with the file's name. */
#include "gltf/models.h"
#include "scene/describe.h"
#include "scene/layout.h"

/* Uses every part of the reader. The two %zu are the sizes of the PNG and of the binary chunk. */
#define RICH_MODEL                                                                                                     \
    "{'asset':{'version':'2.0','minVersion':'2.0'},'extensionsUsed':['KHR_lights_punctual'],"                          \
    "'extensionsRequired':['KHR_lights_punctual'],'scene':0,'scenes':[{'nodes':[0,3]}],"                               \
    "'nodes':[{'name':'root','children':[1,2],'translation':[1,2,3],'rotation':[0,0,0,1],'scale':[1,1,1]},"            \
    "{'mesh':0,'camera':0},{'mesh':0,'skin':0,'weights':[1],'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]},"              \
    "{'extensions':{'KHR_lights_punctual':{'light':0}}}],"                                                             \
    "'cameras':[{'type':'perspective','perspective':{'yfov':1,'aspectRatio':1}}],"                                     \
    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','color':[1,1,1],'intensity':1,'range':1,"           \
    "'spot':{'innerConeAngle':0,'outerConeAngle':1}}]}},"                                                              \
    "'meshes':[{'name':'mesh','primitives':[{'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':2,'TEXCOORD_0':3,"        \
    "'COLOR_0':2,'JOINTS_0':3,'WEIGHTS_0':3},'indices':1,'material':0,'mode':4},{'attributes':{'POSITION':0},'mode':"  \
    "5,"                                                                                                               \
    "'targets':[{'POSITION':0}]}],'weights':[0.5]}],'skins':[{'joints':[0,3],'inverseBindMatrices':4}],"               \
    "'animations':[{'name':'a','samplers':[{'input':1,'output':5,'interpolation':'LINEAR'},{'input':1,'output':1}],"   \
    "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}},{'sampler':1,'target':{'node':1,'path':'weights'" \
    "}}]}],"                                                                                                           \
    "'accessors':[{'bufferView':0,'byteOffset':0,'componentType':5126,'count':4,'type':'VEC3','sparse':{'count':2,"    \
    "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':0,'byteOffset':12}}},"                     \
    "{'bufferView':1,'componentType':5121,'count':3,'type':'SCALAR'},"                                                 \
    "{'bufferView':0,'componentType':5123,'normalized':true,'count':4,'type':'VEC4'},"                                 \
    "{'componentType':5120,'count':4,'type':'VEC2'},{'componentType':5126,'count':2,'type':'MAT4'},"                   \
    "{'bufferView':0,'componentType':5122,'normalized':true,'count':3,'type':'VEC4'}],"                                \
    "'materials':[{'name':'all','alphaMode':'MASK','alphaCutoff':0.5,'doubleSided':true,'emissiveFactor':[1,1,1],"     \
    "'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,1],'metallicFactor':0,'baseColorTexture':{'index':0}},"          \
    "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2},'KHR_materials_ior':{'ior':2},"            \
    "'KHR_materials_volume':{'thicknessFactor':1,'attenuationDistance':1},"                                            \
    "'KHR_materials_specular':{'specularTexture':{'index':0,'texCoord':1,"                                             \
    "'extensions':{'KHR_texture_transform':{'offset':[0,0],'rotation':1,'scale':[1,1]}}}}}}],"                         \
    "'textures':[{'source':0,'sampler':0}],'samplers':[{'wrapS':33071,'magFilter':9728}],"                             \
    "'images':[{'bufferView':2}],'bufferViews':[{'buffer':0,'byteLength':48,'byteStride':12},"                         \
    "{'buffer':1,'byteLength':3},{'buffer':0,'byteOffset':48,'byteLength':%zu}],"                                      \
    "'buffers':[{'byteLength':%zu},{'byteLength':3,'uri':'data:;base64,AAED'}]}"

static char *json;
static file_bytes binary;

static file_bytes glb_of(const char *changed_json) {
    return make_glb(changed_json, (byte_span){binary.items, binary.count});
}

static void make_model(void) {
    if (json) return;
    const float positions[12] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
    byte_span png = make_png("texture.png", 1);
    put_bytes(&binary, positions, sizeof positions);
    put_bytes(&binary, png.bytes, png.size);
    json = strdup(text(RICH_MODEL, png.size, binary.count));
    file_free(&png);
    assert_non_null(json);
}

/* Gives whether the file was read. */
static bool check_outcome(rutile_status status) {
    if (status == RUTILE_OK) status = scene_pose(scene, "all", 0.5f, &test_error);
    /* Describing a scene visits every node, index and position. */
    if (status == RUTILE_OK) status = scene_describe(scene, &test_error);
    if (status == RUTILE_OK) {
        assert_true(scene->info.triangles > 0);
        return true;
    }
    assert_refused(status, ": ");
    assert_memory_equal(test_error.message, scene->path, strlen(scene->path));
    return false;
}

TEST(the_undamaged_model_is_read) {
    make_model();
    assert_true(check_outcome(read_made("model.glb", glb_of(json))));
    assert_int_equal(scene->info.triangles, 6);
    assert_int_equal(scene->info.warning_count, 0);
    assert_true(scene->images.count == 1 && scene->info.lights == 1 && scene->info.cameras == 1);
}

TEST(a_file_cut_anywhere_is_refused) {
    make_model();
    file_bytes file = glb_of(json);
    for (uint32_t size = 0; size < file.count; size++) {
        /* If the header's length matches, the truncation must be detected later. */
        if (size % 2 == 0)
            memcpy(file.items + 8, &size, sizeof size);
        else
            memcpy(file.items + 8, &(uint32_t){file.count}, sizeof size);
        assert_false(check_outcome(read_bytes("model.glb", file.items, size)));
    }
    free(file.items);
}

/* The length of the JSON value that starts here. No string of the model holds a bracket. */
static size_t value_length(const char *start) {
    const char *end = start;
    for (int depth = 0; depth > 0 || !strchr(",]}", *end); end++) {
        if (*end == '\'') end = strchr(end + 1, '\'');
        depth += (*end == '[' || *end == '{') - (*end == ']' || *end == '}');
    }
    return (size_t)(end - start);
}

/* The start of the value after this one in the text, inner values first. NULL after the last. */
static const char *next_value(const char *at) {
    for (; *at; at++) {
        if (*at == '\'') at = strchr(at + 1, '\'');
        bool is_key_next = at[1] == '\'' && strchr(at + 2, '\'')[1] == ':';
        if (strchr(":[,", *at) && !is_key_next) return at + 1;
    }
    return NULL;
}

TEST(any_value_may_be_replaced_by_any_other) {
    make_model();
    static const char *const others[] = {"null", "true", "''", "[]",  "{}",   "[null]",     "-1",   "0",
                                         "1",    "2",    "3",  "0.5", "5125", "4294967295", "9e15", "1e308"};
    size_t read = 0, refused = 0;
    for (const char *value = next_value(json); value; value = next_value(value)) {
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            const char *changed = text("%.*s%s%s", (int)(value - json), json, others[i], value + value_length(value));
            bool was_read = check_outcome(read_made("model.glb", glb_of(changed)));
            assert_true(was_read || !strstr(test_error.message, "JSON line"));
            read += was_read;
            refused += !was_read;
        }
    }
    assert_true(read > 500 && refused > 500);
}

TEST(any_bytes_may_change) {
    make_model();
    random_stream random = {2};
    size_t read = 0, refused = 0;
    for (int trial = 0; trial < 3000; trial++) {
        file_bytes file = glb_of(json);
        for (int changes = 1 + trial % 4; changes > 0; changes--) {
            uint8_t *byte = &file.items[random_bits(&random) % file.count];
            /* A digit stays a digit, so that more files get past the JSON parser. */
            *byte = *byte >= '0' && *byte <= '9' ? '0' + random_bits(&random) % 10 : random_bits(&random);
        }
        bool was_read = check_outcome(read_made("model.glb", file));
        read += was_read;
        refused += !was_read;
    }
    assert_true(read > 100 && refused > 100);
}
