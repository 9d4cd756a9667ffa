/* The Vulkan device. If a GPU cannot be used, these return RUTILE_NO_DEVICE with the reason. */
#ifndef DEVICE_VULKAN_VULKAN_H
#define DEVICE_VULKAN_VULKAN_H

#include "device/device.h"

/* Succeeds only with at least one adapter. */
rutile_status vulkan_count(int *count, rutile_error *error);

/* Writes the name even if the adapter cannot be used. */
rutile_status vulkan_describe(int ordinal, char *name, size_t size, rutile_error *error);

/* Ranks of adapters: a higher one is likely to be faster. */
enum { VULKAN_UNUSABLE, VULKAN_SOFTWARE, VULKAN_OTHER_GPU, VULKAN_DISCRETE_GPU };
int vulkan_rank(int ordinal);

rutile_status vulkan_open(int ordinal, uint32_t threads, device **opened, rutile_error *error);

#endif
