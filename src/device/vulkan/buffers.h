/* Buffers in a GPU's memory, within its limits, and the way to and from them. */
#ifndef DEVICE_VULKAN_BUFFERS_H
#define DEVICE_VULKAN_BUFFERS_H

#include "device/gpu/driver.h"
#include "device/vulkan/context.h"

/* Transfers go through the host's memory in pieces of this size. */
#define STAGING_SIZE ((size_t)8 << 20)

typedef struct vulkan_buffers {
    const vulkan_context *context;
    VkDeviceSize taken[VK_MAX_MEMORY_HEAPS];
    uint32_t count;
    gpu_buffer staging;
    void *staged; /* its bytes */
} vulkan_buffers;

/* Close them also after a failure, once every buffer has been released. */
rutile_status buffers_open(vulkan_buffers *buffers, const vulkan_context *context, rutile_error *error);
void buffers_close(vulkan_buffers *buffers);

/* These four are as in gpu_driver. `usage` is beyond that of an array which the kernel reaches by its address, or a
 * structure is built from. */
rutile_status buffer_allocate(vulkan_buffers *buffers, size_t size, VkBufferUsageFlags usage, gpu_buffer *buffer,
                              rutile_error *error);
void buffer_release(vulkan_buffers *buffers, gpu_buffer buffer);
rutile_status buffer_write(vulkan_buffers *buffers, gpu_buffer buffer, const void *bytes, size_t size,
                           rutile_error *error);
rutile_status buffer_read(vulkan_buffers *buffers, gpu_buffer buffer, void *bytes, size_t size, rutile_error *error);

VkBuffer buffer_handle(gpu_buffer buffer);

/* Adds to the batch in hand a copy into `staged`. */
void buffer_fetch(const vulkan_buffers *buffers, gpu_buffer buffer, size_t offset, size_t size);

#endif
