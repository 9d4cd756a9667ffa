/* Works around a bug in Mesa 22.3: once a vector has been loaded through a buffer address, a load of any of its
 * components returns the first. Volatile loads are not affected. */
#ifndef DEVICE_VULKAN_LANE_LOADS_H
#define DEVICE_VULKAN_LANE_LOADS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks every component load in glslang's SPIR-V as volatile. `size` is in bytes. Returns false if memory runs out. */
bool spirv_guard_lane_loads(uint32_t *words, size_t size);

#endif
