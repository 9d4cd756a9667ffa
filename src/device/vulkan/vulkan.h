/* Any GPU as a device, through Vulkan. Where one cannot be used the status is RUTILE_NO_DEVICE, and the message says
 * why. */
#ifndef DEVICE_VULKAN_VULKAN_H
#define DEVICE_VULKAN_VULKAN_H

#include "device/device.h"

/* Succeeds only with at least one adapter. */
rutile_status vulkan_count(int *count, rutile_error *error);

/* Gives the name also of an adapter that cannot be used. */
rutile_status vulkan_describe(int ordinal, char *name, size_t size, rutile_error *error);

/* Higher for what is likely to be faster. */
enum { VULKAN_UNUSABLE, VULKAN_SOFTWARE, VULKAN_OTHER_GPU, VULKAN_DISCRETE_GPU };
int vulkan_rank(int ordinal);

rutile_status vulkan_open(int ordinal, uint32_t threads, device **opened, rutile_error *error);

#endif
