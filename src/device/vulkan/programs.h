/* The kernel's programs as compute pipelines, and what they are bound to. */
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

/* They find their scene_view in `view`. Close them also after a failure. */
rutile_status programs_open(vulkan_programs *programs, const vulkan_context *context, VkBuffer view,
                            rutile_error *error);
void programs_close(vulkan_programs *programs);

/* For ray queries. */
void programs_bind_meshes(const vulkan_programs *programs, VkAccelerationStructureKHR top, VkBuffer geometry_starts);

rutile_status programs_prepare(vulkan_programs *programs, uint program, uint features, rutile_error *error);

/* Adds a launch to the batch in hand. */
rutile_status programs_launch(const vulkan_programs *programs, const gpu_launch *launch, rutile_error *error);

#endif
