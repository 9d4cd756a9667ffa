/* A Vulkan logical device with one queue and one command buffer, which is recorded, submitted and waited for. */
#ifndef DEVICE_VULKAN_CONTEXT_H
#define DEVICE_VULKAN_CONTEXT_H

#include "base/error.h"
#include "device/vulkan/adapter.h"

typedef struct vulkan_context {
    const vulkan_loader *vk;
    const char *id; /* for messages */
    vulkan_adapter adapter;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
} vulkan_context;

/* Calls Vulkan through the `context` in scope, and returns from the caller on failure. */
#define VULKAN_TRY(call, doing) TRY(vulkan_check(context->vk->call, RUTILE_DEVICE_FAILED, context->id, doing, error))

/* `id` must outlive the context. Close the context also after a failure. */
rutile_status context_open(vulkan_context *context, int ordinal, const char *id, rutile_error *error);
void context_close(vulkan_context *context);

/* Begins recording `commands`, with a barrier after all earlier submissions. */
rutile_status context_begin(const vulkan_context *context, rutile_error *error);

/* Records a full barrier: later commands wait for earlier ones, and see their writes. */
void context_barrier(const vulkan_context *context);

/* Submits the commands and waits for them. Their writes are then visible to the host. */
rutile_status context_run(const vulkan_context *context, const char *doing, rutile_error *error);

#endif
