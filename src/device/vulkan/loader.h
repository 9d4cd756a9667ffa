/* The Vulkan loader library, opened at run time, and the process's single VkInstance. */
#ifndef DEVICE_VULKAN_LOADER_H
#define DEVICE_VULKAN_LOADER_H

#include <rutile/rutile.h>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#define VULKAN_CALLS(X)                       \
    X(AllocateCommandBuffers)                 \
    X(AllocateDescriptorSets)                 \
    X(AllocateMemory)                         \
    X(BeginCommandBuffer)                     \
    X(BindBufferMemory)                       \
    X(CmdBindDescriptorSets)                  \
    X(CmdBindPipeline)                        \
    X(CmdCopyBuffer)                          \
    X(CmdDispatch)                            \
    X(CmdFillBuffer)                          \
    X(CmdPipelineBarrier)                     \
    X(CmdPushConstants)                       \
    X(CmdUpdateBuffer)                        \
    X(CreateBuffer)                           \
    X(CreateCommandPool)                      \
    X(CreateComputePipelines)                 \
    X(CreateDescriptorPool)                   \
    X(CreateDescriptorSetLayout)              \
    X(CreateDevice)                           \
    X(CreatePipelineCache)                    \
    X(CreatePipelineLayout)                   \
    X(CreateShaderModule)                     \
    X(DestroyBuffer)                          \
    X(DestroyCommandPool)                     \
    X(DestroyDescriptorPool)                  \
    X(DestroyDescriptorSetLayout)             \
    X(DestroyDevice)                          \
    X(DestroyPipeline)                        \
    X(DestroyPipelineCache)                   \
    X(DestroyPipelineLayout)                  \
    X(DestroyShaderModule)                    \
    X(EndCommandBuffer)                       \
    X(EnumerateDeviceExtensionProperties)     \
    X(EnumeratePhysicalDevices)               \
    X(FreeMemory)                             \
    X(GetBufferDeviceAddress)                 \
    X(GetBufferMemoryRequirements)            \
    X(GetDeviceQueue)                         \
    X(GetPhysicalDeviceFeatures2)             \
    X(GetPhysicalDeviceMemoryProperties)      \
    X(GetPhysicalDeviceProperties)            \
    X(GetPhysicalDeviceProperties2)           \
    X(GetPhysicalDeviceQueueFamilyProperties) \
    X(GetPipelineCacheData) X(MapMemory) X(QueueSubmit) X(QueueWaitIdle) X(ResetCommandPool) X(UpdateDescriptorSets)

/* Optional functions, which are NULL if the loader lacks them. */
#define RAY_QUERY_CALLS(X)               \
    X(CmdBuildAccelerationStructuresKHR) \
    X(CreateAccelerationStructureKHR)    \
    X(DestroyAccelerationStructureKHR)   \
    X(GetAccelerationStructureBuildSizesKHR) X(GetAccelerationStructureDeviceAddressKHR)

enum { MAX_ADAPTERS = 64 };

typedef struct vulkan_loader {
#define DECLARE_VULKAN_CALL(name) PFN_vk##name name;
    VULKAN_CALLS(DECLARE_VULKAN_CALL)
    RAY_QUERY_CALLS(DECLARE_VULKAN_CALL)
    VkPhysicalDevice adapters[MAX_ADAPTERS];
    uint32_t adapter_count; /* at least 1 */
} vulkan_loader;

/* Loads the library and creates the instance, once per process. */
rutile_status vulkan_loader_open(const vulkan_loader **loader, rutile_error *error);

/* Turns a call's result into RUTILE_OK, RUTILE_OUT_OF_MEMORY or `failure`. `who` starts the message. */
rutile_status vulkan_check(VkResult result, rutile_status failure, const char *who, const char *doing,
                           rutile_error *error);

#endif
