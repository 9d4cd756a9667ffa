/* A scene's meshes as Vulkan acceleration structures, for ray_queries.glsl. */
#ifndef DEVICE_VULKAN_STRUCTURES_H
#define DEVICE_VULKAN_STRUCTURES_H

#include "device/vulkan/buffers.h"

/* Structures, with the buffers that hold them. */
typedef struct structure_set {
    ARRAY(VkAccelerationStructureKHR) structures; /* VK_NULL_HANDLE for an empty mesh */
    ARRAY(gpu_buffer) storage;
} structure_set;

/* Starts zeroed, except for `buffers`. */
typedef struct vulkan_structures {
    vulkan_buffers *buffers;
    structure_set rigid, deforming, top;
    uint64_t rigid_digest;
    gpu_buffer geometry_starts;
} vulkan_structures;

/* Builds the structures, and reuses the rigid meshes' if their digest matches. `vertices` is the scene's vertex
 * buffer. */
rutile_status structures_build(vulkan_structures *structures, const staged_scene *staged, gpu_buffer vertices,
                               rutile_error *error);
void structures_free(vulkan_structures *structures);

#endif
