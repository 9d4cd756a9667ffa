/* Builds a glTF model with many accessors. Views and accessors are numbered as they are added; number 0 is the
 * triangle. */
#ifndef TESTS_GLTF_BUILDING_H
#define TESTS_GLTF_BUILDING_H

#include "gltf/models.h"

#define FLOATS(...) SPAN_OF(((const float[]){__VA_ARGS__}))
#define BYTES(...) SPAN_OF(((const uint8_t[]){__VA_ARGS__}))

static struct {
    file_bytes binary, views, accessors;
    int view_count;
} built;

static inline void put_item(file_bytes *list, const char *json) {
    if (list->count > 0) put_json(list, ",");
    put_json(list, json);
}

static inline int add_view(byte_span data) {
    char json[100];
    snprintf(json, sizeof json, "{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", built.binary.count, data.size);
    put_item(&built.views, json);
    put_bytes(&built.binary, data.bytes, data.size);
    return built.view_count++;
}

static inline void add_accessor(const char *type, int component, size_t count, byte_span data, bool normalized) {
    char json[200];
    snprintf(json, sizeof json, "{'bufferView':%d,'type':'%s','componentType':%d,'count':%zu,'normalized':%s}",
             add_view(data), type, component, count, normalized ? "true" : "false");
    put_item(&built.accessors, json);
}

static inline void add_floats(const char *type, byte_span data) {
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    add_accessor(type, 5126, data.size / sizeof(float) / width, data, false);
}

static inline void start_building(void) {
    built.binary.count = built.views.count = built.accessors.count = 0;
    built.view_count = 0;
    add_floats("VEC3", SPAN_OF(triangle_positions));
}

/* Returns the model's JSON with `members` added or replaced. It is valid until the next call of `text`. */
static inline const char *built_json(const char *members) {
    return text("{" TRIANGLE_MEMBERS ",'buffers':[{'byteLength':%zu}],'bufferViews':[%.*s],'accessors':[%.*s],%s}",
                built.binary.count, (int)built.views.count, built.views.items, (int)built.accessors.count,
                built.accessors.items, members);
}

static inline rutile_status read_built(const char *members) {
    return read_made("model.glb", make_glb(built_json(members), (byte_span){built.binary.items, built.binary.count}));
}

#endif
