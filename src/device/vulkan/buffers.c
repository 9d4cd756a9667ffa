/* Chooses memory types, allocates buffers, and copies through the staging buffer. */
#include "device/vulkan/buffers.h"

#include <stdlib.h>
#include <string.h>

#define MIB 1048576.0

/* A gpu_buffer's handle. A scene has a few dozen arrays, so each can have an allocation to itself. */
typedef struct allocation {
    VkBuffer buffer;
    VkDeviceMemory memory;
    VkDeviceSize size;
    uint32_t heap;
} allocation;

typedef struct memory_flags {
    VkMemoryPropertyFlags required, preferred;
} memory_flags;

VkBuffer buffer_handle(gpu_buffer buffer) { return ((const allocation *)buffer.handle)->buffer; }

/* Returns the first suitable memory type. Drivers list faster types first, and must have one for each set of required
 * flags used here. */
static uint32_t choose_type(const VkPhysicalDeviceMemoryProperties *memory, uint32_t allowed, memory_flags wanted) {
    const VkMemoryPropertyFlags choices[] = {wanted.required | wanted.preferred, wanted.required};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        for (uint32_t type = 0; type < memory->memoryTypeCount; type++)
            if ((allowed >> type & 1) && (memory->memoryTypes[type].propertyFlags & choices[i]) == choices[i])
                return type;
    return 0;
}

static rutile_status bind_new_memory(vulkan_buffers *buffers, allocation *made, memory_flags wanted,
                                     rutile_error *error) {
    const vulkan_context *context = buffers->context;
    const VkPhysicalDeviceMemoryProperties *memory = &context->adapter.memory;
    VkMemoryRequirements needs;
    context->vk->GetBufferMemoryRequirements(context->device, made->buffer, &needs);
    uint32_t type = choose_type(memory, needs.memoryTypeBits, wanted), heap = memory->memoryTypes[type].heapIndex;
    if (buffers->taken[heap] + needs.size > memory->memoryHeaps[heap].size)
        return FAIL(error, RUTILE_OUT_OF_MEMORY,
                    "%s: the scene and its film need at least %.1f MiB, and the GPU has %.1f MiB", context->id,
                    (buffers->taken[heap] + needs.size) / MIB, memory->memoryHeaps[heap].size / MIB);

    VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size, type};
    VkDeviceMemory given;
    VULKAN_TRY(AllocateMemory(context->device, &info, NULL, &given), "fit the scene into the GPU's memory");
    *made = (allocation){made->buffer, given, needs.size, heap};
    buffers->taken[heap] += needs.size;
    VULKAN_TRY(BindBufferMemory(context->device, made->buffer, given, 0), "fit the scene into the GPU's memory");
    return RUTILE_OK;
}

static rutile_status create_buffer(vulkan_buffers *buffers, VkBufferUsageFlags usage, memory_flags wanted,
                                   gpu_buffer *buffer, rutile_error *error) {
    const vulkan_context *context = buffers->context;
    allocation *made = buffer->handle;
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = buffer->size,
                               .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    VkBuffer created;
    VULKAN_TRY(CreateBuffer(context->device, &info, NULL, &created), "fit the scene into the GPU's memory");
    made->buffer = created;
    TRY(bind_new_memory(buffers, made, wanted, error));
    buffer->address = context->vk->GetBufferDeviceAddress(
        context->device, &(VkBufferDeviceAddressInfo){VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = created});
    return RUTILE_OK;
}

static rutile_status allocate(vulkan_buffers *buffers, size_t size, VkBufferUsageFlags usage, memory_flags wanted,
                              gpu_buffer *buffer, rutile_error *error) {
    const vulkan_context *context = buffers->context;
    if (size > context->adapter.largest_buffer)
        return FAIL(error, RUTILE_OUT_OF_MEMORY,
                    "%s: the scene or its film needs a buffer of %.1f MiB, and the GPU's largest is %.1f MiB",
                    context->id, size / MIB, context->adapter.largest_buffer / MIB);
    if (buffers->count >= context->adapter.properties.limits.maxMemoryAllocationCount)
        return FAIL(error, RUTILE_OUT_OF_MEMORY, "%s: the scene needs more than the %u buffers that the GPU allows",
                    context->id, buffers->count);
    gpu_buffer made = {.size = size, .handle = calloc(1, sizeof(allocation))};
    if (!made.handle) return FAIL_MEMORY(error);
    buffers->count++;
    rutile_status status = create_buffer(buffers, usage, wanted, &made, error);
    if (status == RUTILE_OK)
        *buffer = made;
    else
        buffer_release(buffers, made);
    return status;
}

rutile_status buffer_allocate(vulkan_buffers *buffers, size_t size, VkBufferUsageFlags usage, gpu_buffer *buffer,
                              rutile_error *error) {
    if (buffers->context->adapter.uses_ray_queries)
        usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    return allocate(buffers, size, usage, (memory_flags){.preferred = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}, buffer,
                    error);
}

void buffer_release(vulkan_buffers *buffers, gpu_buffer buffer) {
    const vulkan_context *context = buffers->context;
    allocation *made = buffer.handle;
    if (!made) return;
    context->vk->DestroyBuffer(context->device, made->buffer, NULL);
    context->vk->FreeMemory(context->device, made->memory, NULL);
    buffers->taken[made->heap] -= made->size;
    buffers->count--;
    free(made);
}

rutile_status buffers_open(vulkan_buffers *buffers, const vulkan_context *context, rutile_error *error) {
    *buffers = (vulkan_buffers){.context = context};
    memory_flags wanted = {VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                           VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
    TRY(allocate(buffers, STAGING_SIZE, 0, wanted, &buffers->staging, error));
    const allocation *staging = buffers->staging.handle;
    VULKAN_TRY(MapMemory(context->device, staging->memory, 0, VK_WHOLE_SIZE, 0, &buffers->staged), "open the GPU");
    return RUTILE_OK;
}

void buffers_close(vulkan_buffers *buffers) { buffer_release(buffers, buffers->staging); }

rutile_status buffer_write(vulkan_buffers *buffers, gpu_buffer buffer, const void *bytes, size_t size,
                           rutile_error *error) {
    const vulkan_context *context = buffers->context;
    for (size_t offset = 0; offset < size; offset += STAGING_SIZE) {
        VkBufferCopy piece = {.dstOffset = offset, .size = MIN(size - offset, STAGING_SIZE)};
        TRY(context_begin(context, error));
        if (bytes) {
            memcpy(buffers->staged, (const char *)bytes + offset, piece.size);
            context->vk->CmdCopyBuffer(context->commands, buffer_handle(buffers->staging), buffer_handle(buffer), 1,
                                       &piece);
        } else {
            context->vk->CmdFillBuffer(context->commands, buffer_handle(buffer), offset, piece.size, 0);
        }
        TRY(context_run(context, "copy to the GPU", error));
    }
    return RUTILE_OK;
}

void buffer_fetch(const vulkan_buffers *buffers, gpu_buffer buffer, size_t offset, size_t size) {
    const vulkan_context *context = buffers->context;
    context->vk->CmdCopyBuffer(context->commands, buffer_handle(buffer), buffer_handle(buffers->staging), 1,
                               &(VkBufferCopy){.srcOffset = offset, .size = size});
}

rutile_status buffer_read(vulkan_buffers *buffers, gpu_buffer buffer, void *bytes, size_t size, rutile_error *error) {
    for (size_t offset = 0; offset < size; offset += STAGING_SIZE) {
        size_t piece = MIN(size - offset, STAGING_SIZE);
        TRY(context_begin(buffers->context, error));
        buffer_fetch(buffers, buffer, offset, piece);
        TRY(context_run(buffers->context, "get the GPU's results", error));
        memcpy((char *)bytes + offset, buffers->staged, piece);
    }
    return RUTILE_OK;
}
