/* Allocating, uploading and binding a GPU's buffers. */
#include "device/gpu/memory.h"

#include "base/error.h"
#include "device/bvh/compressed.h"

#include <stdlib.h>

static void release(gpu *g, gpu_buffer *buffer) {
    if (buffer->size > 0) g->driver->release(g, *buffer);
    *buffer = (gpu_buffer){0};
}

rutile_status gpu_reserve(gpu *g, gpu_buffer *buffer, size_t size, rutile_error *error) {
    if (buffer->size >= size && buffer->size / 2 <= size) return RUTILE_OK;
    release(g, buffer);
    return size > 0 ? g->driver->allocate(g, size, buffer, error) : RUTILE_OK;
}

rutile_status gpu_upload(gpu *g, gpu_buffer *buffer, const void *bytes, size_t size, rutile_error *error) {
    TRY(gpu_reserve(g, buffer, size, error));
    return size > 0 ? g->driver->write(g, *buffer, bytes, size, error) : RUTILE_OK;
}

static rutile_status upload_changes(gpu *g, gpu_memory *memory, const staged_scene *staged, rutile_error *error) {
#define UPLOAD_ARRAY(type, name)                                    \
    if (!digests_match(memory->digests.name, staged->digests.name)) \
        TRY(gpu_upload(g, &memory->name, staged->name.items, staged->name.count * sizeof(type), error));
    SCENE_ARRAYS(UPLOAD_ARRAY)
    memory->digests = staged->digests;
    memory->job = staged->job;
    return RUTILE_OK;
}

rutile_status gpu_load_scene(gpu *g, gpu_memory *memory, const staged_scene *staged, uint32_t threads,
                             rutile_error *error) {
    staged_scene own = *staged; /* a shallow copy, which owns only the BVH's arrays */
    staged_digests *digests = &own.digests;
    digests->compressed_nodes = digests->compressed_triangles = digests->compressed_instances = digests->geometry;
    own.compressed_nodes = (__typeof__(own.compressed_nodes)){0};
    own.compressed_triangles = (__typeof__(own.compressed_triangles)){0};
    own.compressed_instances = (__typeof__(own.compressed_instances)){0};
    own.job.world_root = memory->job.world_root;
    own.job.instances_root = memory->job.instances_root;
    rutile_status status = RUTILE_OK;
    bool is_new = !digests_match(memory->digests.geometry, digests->geometry);
    if (is_new)
        status = g->build_meshes_natively ? compressed_bvh_of_shapes(&own, threads, error)
                                          : compressed_bvh_build(&own, threads, &memory->trees, error);
    memory->bvh_triangles = !is_new                    ? 0
                            : g->build_meshes_natively ? own.triangles.count
                                                       : memory->trees.built_triangles;
    if (status == RUTILE_OK) status = upload_changes(g, memory, &own, error);
    if (status == RUTILE_OK && is_new && g->build_meshes_natively)
        status = g->build_meshes_natively(g, staged, memory->vertices, error);
    free(own.compressed_nodes.items);
    free(own.compressed_triangles.items);
    free(own.compressed_instances.items);
    return status;
}

/* An empty array gets another buffer's address, since lavapipe reads the first item even when no thread is active. */
rutile_status gpu_bind(gpu *g, const gpu_memory *memory, rutile_error *error) {
#define POINT_AT_BUFFER(type, name) \
    .name = (type *)(memory->name.address ?: memory->tables.address), // NOLINT(bugprone-macro-parentheses)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the GPU's pointers are numbers here
    scene_view view = {.job = memory->job, SCENE_ARRAYS(POINT_AT_BUFFER) WORK_ARRAYS(POINT_AT_BUFFER)};
    return g->driver->bind(g, &view, error);
}

void gpu_memory_free(gpu *g, gpu_memory *memory) {
#define RELEASE_BUFFER(type, name) release(g, &memory->name);
    SCENE_ARRAYS(RELEASE_BUFFER)
    WORK_ARRAYS(RELEASE_BUFFER)
    scene_trees_free(&memory->trees);
}
