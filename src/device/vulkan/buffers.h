/* Vulkan buffers: allocation within the GPU's limits, and transfers through a staging buffer. */
#ifndef DEVICE_VULKAN_BUFFERS_H
#define DEVICE_VULKAN_BUFFERS_H

#include "device/gpu/driver.h"
#include "device/vulkan/context.h"

/* The size of the host-visible staging buffer. Larger transfers are done in chunks. */
#define STAGING_SIZE ((size_t)8 << 20)

typedef struct vulkan_buffers {
    const vulkan_context *context;
    VkDeviceSize taken[VK_MAX_MEMORY_HEAPS];
    uint32_t count;
    gpu_buffer staging;
    void *staged; /* the staging buffer's mapped memory */
} vulkan_buffers;

/* Call buffers_close also after a failure, once every buffer has been released. */
rutile_status buffers_open(vulkan_buffers *buffers, const vulkan_context *context, rutile_error *error);
void buffers_close(vulkan_buffers *buffers);

/* These four implement gpu_driver's. `usage` adds to the default flags, which allow transfers, device addresses and
 * input to acceleration structures. */
rutile_status buffer_allocate(vulkan_buffers *buffers, size_t size, VkBufferUsageFlags usage, gpu_buffer *buffer,
                              rutile_error *error);
void buffer_release(vulkan_buffers *buffers, gpu_buffer buffer);
rutile_status buffer_write(vulkan_buffers *buffers, gpu_buffer buffer, const void *bytes, size_t size,
                           rutile_error *error);
rutile_status buffer_read(vulkan_buffers *buffers, gpu_buffer buffer, void *bytes, size_t size, rutile_error *error);

VkBuffer buffer_handle(gpu_buffer buffer);

/* Records a copy from the buffer to `staged` in the current command buffer. */
void buffer_fetch(const vulkan_buffers *buffers, gpu_buffer buffer, size_t offset, size_t size);

#endif
