/* The kernel's programs as Vulkan compute pipelines, with their descriptor set. */
#ifndef DEVICE_VULKAN_PROGRAMS_H
#define DEVICE_VULKAN_PROGRAMS_H

#include "device/gpu/driver.h"
#include "device/vulkan/context.h"

typedef struct vulkan_programs {
    const vulkan_context *context;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipeline pipelines[PROGRAMS];
    uint features[PROGRAMS];
} vulkan_programs;

/* `view` is the uniform buffer with the scene_view. Call programs_close also after a failure. */
rutile_status programs_open(vulkan_programs *programs, const vulkan_context *context, VkBuffer view,
                            rutile_error *error);
void programs_close(vulkan_programs *programs);

/* Binds the top-level acceleration structure and its table of geometries, for ray queries. */
void programs_bind_meshes(const vulkan_programs *programs, VkAccelerationStructureKHR top, VkBuffer geometry_starts);

rutile_status programs_prepare(vulkan_programs *programs, uint program, uint features, rutile_error *error);

/* Records a dispatch in the current command buffer. */
rutile_status programs_launch(const vulkan_programs *programs, const gpu_launch *launch, rutile_error *error);

#endif
