/* A job's buffers on a GPU: the scene's arrays and the working arrays. */
#ifndef DEVICE_GPU_MEMORY_H
#define DEVICE_GPU_MEMORY_H

#include "device/bvh/scene_trees.h"
#include "device/gpu/driver.h"

/* A zeroed struct holds no buffers. */
typedef struct gpu_memory {
#define DECLARE_BUFFER(type, name) gpu_buffer name;
    SCENE_ARRAYS(DECLARE_BUFFER)
    WORK_ARRAYS(DECLARE_BUFFER)
#undef DECLARE_BUFFER
    job_data job;
    uint64_t bvh_triangles; /* that the last load built trees for */
    staged_digests digests; /* of the scene's arrays */
    scene_trees trees;
} gpu_memory;

/* Makes the buffer hold at least `size` bytes. Its contents may be lost. */
rutile_status gpu_reserve(gpu *g, gpu_buffer *buffer, size_t size, rutile_error *error);

rutile_status gpu_upload(gpu *g, gpu_buffer *buffer, const void *bytes, size_t size, rutile_error *error);

/* Builds the BVH if the geometry has changed, and uploads the arrays that differ from the last scene's. */
rutile_status gpu_load_scene(gpu *g, gpu_memory *memory, const staged_scene *staged, uint32_t threads,
                             rutile_error *error);

/* Binds the current buffers to the prepared programs. */
rutile_status gpu_bind(gpu *g, const gpu_memory *memory, rutile_error *error);
void gpu_memory_free(gpu *g, gpu_memory *memory);

#endif
