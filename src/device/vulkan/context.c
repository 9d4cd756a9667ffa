/* Creates the logical device, and records and submits commands. */
#include "device/vulkan/context.h"

static rutile_status create_device(vulkan_context *context, rutile_error *error) {
    const vulkan_adapter *adapter = &context->adapter;
    VkPhysicalDeviceVulkan12Features features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                                 .uniformBufferStandardLayout = true, .bufferDeviceAddress = true};
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = adapter->queue_family, .queueCount = 1,
                                     .pQueuePriorities = &(float){0}};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR, .accelerationStructure = true};
    VkPhysicalDeviceRayQueryFeaturesKHR queries = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR,
                                                   &structures, .rayQuery = true};
    if (adapter->uses_ray_queries) {
        features.pNext = &queries;
        info.enabledExtensionCount = RAY_QUERY_EXTENSIONS;
        info.ppEnabledExtensionNames = ray_query_extensions;
    }
    VkDevice device;
    TRY(vulkan_check(context->vk->CreateDevice(adapter->handle, &info, NULL, &device), RUTILE_NO_DEVICE, context->id,
                     "open the GPU", error));
    context->device = device;
    context->vk->GetDeviceQueue(device, adapter->queue_family, 0, &context->queue);
    return RUTILE_OK;
}

rutile_status context_open(vulkan_context *context, int ordinal, const char *id, rutile_error *error) {
    *context = (vulkan_context){.id = id};
    TRY(vulkan_loader_open(&context->vk, error));
    TRY(adapter_examine(ordinal, &context->adapter, error));
    TRY(create_device(context, error));
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = context->adapter.queue_family};
    VkCommandPool created; /* a call that fails leaves its handle undefined */
    VULKAN_TRY(CreateCommandPool(context->device, &pool, NULL, &created), "open the GPU");
    context->pool = created;
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = context->pool, .commandBufferCount = 1};
    VULKAN_TRY(AllocateCommandBuffers(context->device, &commands, &context->commands), "open the GPU");
    return RUTILE_OK;
}

void context_close(vulkan_context *context) {
    if (!context->device) return;
    context->vk->DestroyCommandPool(context->device, context->pool, NULL);
    context->vk->DestroyDevice(context->device, NULL);
}

static void make_visible(const vulkan_context *context, VkPipelineStageFlags stages, VkAccessFlags accesses) {
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = accesses};
    context->vk->CmdPipelineBarrier(context->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stages, 0, 1, &barrier, 0,
                                    NULL, 0, NULL);
}

void context_barrier(const vulkan_context *context) {
    make_visible(context, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
}

rutile_status context_begin(const vulkan_context *context, rutile_error *error) {
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VULKAN_TRY(ResetCommandPool(context->device, context->pool, 0), "record commands");
    VULKAN_TRY(BeginCommandBuffer(context->commands, &info), "record commands");
    context_barrier(context);
    return RUTILE_OK;
}

rutile_status context_run(const vulkan_context *context, const char *doing, rutile_error *error) {
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &context->commands};
    make_visible(context, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    VULKAN_TRY(EndCommandBuffer(context->commands), doing);
    VULKAN_TRY(QueueSubmit(context->queue, 1, &info, VK_NULL_HANDLE), doing);
    VULKAN_TRY(QueueWaitIdle(context->queue), doing);
    return RUTILE_OK;
}
