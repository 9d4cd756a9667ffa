/* EXT_mesh_gpu_instancing. Each instance becomes a child node, and shares its parent's morph weights. */
#include "formats/gltf/accessors.h"

#include "scene/defaults.h"

#include <stdlib.h>

static gltf_value attributes_of(gltf_value node) {
    return gltf_member(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
}

/* All attributes have the same count, so use the first, even if it is application-specific. */
size_t gltf_instance_count(gltf_value node) {
    gltf_value attributes = attributes_of(node);
    const char *first = json_object_iter_key(json_object_iter((json_t *)attributes.json));
    if (!first) return 0;
    gltf_value accessor = gltf_follow(gltf_member(attributes, first), "accessors");
    return gltf_unsigned(gltf_required(accessor, "count"), 0, UINT32_MAX);
}

/* NULL for an attribute that is absent, and after a failure. */
static float *read_attribute(gltf_reader *reader, gltf_value node, const char *name, size_t width) {
    gltf_value reference = gltf_member(attributes_of(node), name);
    gltf_accessor accessor = gltf_open_vectors(reader, reference, width, width);
    size_t count = gltf_instance_count(node);
    if (reference.json && accessor.count != count)
        gltf_fail(reference, "has %zu elements, but there are %zu instances", accessor.count, count);
    return gltf_read_all(reference, &accessor);
}

static void widen(const float *vectors, size_t index, size_t width, double *vector) {
    for (size_t i = 0; vectors && i < width; i++) vector[i] = vectors[index * width + i];
}

void gltf_read_instances(gltf_reader *reader, gltf_value node, rutile_id parent, rutile_id mesh) {
    size_t count = gltf_instance_count(node);
    if (count > RUTILE_MAX_NODES - reader->scene->nodes.count)
        gltf_fail(node, "has %zu instances, but a scene holds at most %u nodes", count, RUTILE_MAX_NODES);
    float *translations = read_attribute(reader, node, "TRANSLATION", 3);
    float *rotations = read_attribute(reader, node, "ROTATION", 4);
    float *scales = read_attribute(reader, node, "SCALE", 3);
    rutile_node_desc instance = default_node;
    instance.parent = parent;
    instance.mesh = mesh;
    for (size_t i = 0; i < count && !gltf_failed(&reader->document); i++) {
        transform_parts parts = PARTS_IDENTITY;
        widen(translations, i, 3, parts.translation);
        widen(rotations, i, 4, parts.rotation);
        widen(scales, i, 3, parts.scale);
        affine pose = affine_from_parts(&parts);
        affine_to_matrix(&pose, instance.matrix);
        rutile_error cause;
        rutile_id id = RUTILE_NONE;
        gltf_check_status(node, scene_add_node(reader->scene, &instance, &id, &cause), &cause);
        if (id != RUTILE_NONE) reader->scene->nodes.items[id].deformer = reader->scene->nodes.items[parent].deformer;
    }
    free(translations);
    free(rotations);
    free(scales);
}
