/* An open device with its queue, on which one batch of commands runs at a time. */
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

/* Makes a call on the `context` in scope, and passes a failure up. */
#define VULKAN_TRY(call, doing) TRY(vulkan_check(context->vk->call, RUTILE_DEVICE_FAILED, context->id, doing, error))

/* `id` must outlast it. Close it also after a failure. */
rutile_status context_open(vulkan_context *context, int ordinal, const char *id, rutile_error *error);
void context_close(vulkan_context *context);

/* Starts a batch in `commands`, which sees all that earlier ones wrote. */
rutile_status context_begin(const vulkan_context *context, rutile_error *error);

/* The commands that follow wait for those before, and see what they wrote. */
void context_barrier(const vulkan_context *context);

/* Runs the batch to its end. The host then sees what it wrote. */
rutile_status context_run(const vulkan_context *context, const char *doing, rutile_error *error);

#endif
