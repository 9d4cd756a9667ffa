/* A job's buffers on a GPU. */
#ifndef DEVICE_GPU_MEMORY_H
#define DEVICE_GPU_MEMORY_H

#include "device/bvh/scene_trees.h"
#include "device/gpu/driver.h"

/* A zeroed one is empty. */
typedef struct gpu_memory {
#define DECLARE_BUFFER(type, name) gpu_buffer name;
    SCENE_ARRAYS(DECLARE_BUFFER)
    WORK_ARRAYS(DECLARE_BUFFER)
#undef DECLARE_BUFFER
    job_data job;
    staged_digests digests; /* of the scene's arrays */
    scene_trees trees;
} gpu_memory;

/* Makes the buffer hold at least `size` bytes. What it held is lost. */
rutile_status gpu_reserve(gpu *g, gpu_buffer *buffer, size_t size, rutile_error *error);

/* Builds and sends what differs from the last scene. */
rutile_status gpu_load_scene(gpu *g, gpu_memory *memory, const staged_scene *staged, uint32_t threads,
                             rutile_error *error);

/* Shows the prepared programs the buffers as they are now. */
rutile_status gpu_bind(gpu *g, const gpu_memory *memory, rutile_error *error);
void gpu_memory_free(gpu *g, gpu_memory *memory);

#endif
