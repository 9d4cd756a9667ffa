/* Once a vector has been loaded through a buffer's address, Mesa 22.3 gives its first lane for a load of any lane. It
 * leaves volatile loads alone. */
#ifndef DEVICE_VULKAN_LANE_LOADS_H
#define DEVICE_VULKAN_LANE_LOADS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Makes every such load in glslang's SPIR-V volatile. `size` is in bytes. False when memory runs out. */
bool spirv_guard_lane_loads(uint32_t *words, size_t size);

#endif
