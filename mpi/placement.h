/* Which device a rank takes, by its place among the ranks on its machine. */
#ifndef MPI_PLACEMENT_H
#define MPI_PLACEMENT_H

#include "device/device.h"

/* As device_open. Under "auto", "cuda" and "vulkan", a machine's ranks take its GPUs in turn. "auto" is CUDA or else
 * the CPU, whose bytes are the same. */
rutile_status open_device_of_rank(const char *name, uint32_t threads, device **opened, rutile_error *error);

#endif
