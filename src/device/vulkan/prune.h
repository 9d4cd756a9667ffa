/* Dead-code elimination in SPIR-V: removes the calls that a job's features can never reach. A driver would remove them
 * too, but Mesa first inlines them all, which takes most of its compile time. */
#ifndef DEVICE_VULKAN_PRUNE_H
#define DEVICE_VULKAN_PRUNE_H

#include <stddef.h>
#include <stdint.h>

/* The input must be glslang's output, and `features` the only specialisation constant that a branch reads. Returns a
 * copy from malloc, or NULL if memory runs out. `size` is in bytes, before and after. */
uint32_t *spirv_prune(const uint32_t *words, size_t *size, uint32_t features);

#endif
