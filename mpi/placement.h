/* Assigns a device to each rank, by its local rank on its node. */
#ifndef MPI_PLACEMENT_H
#define MPI_PLACEMENT_H

#include "device/device.h"

/* Like device_open. With "auto", "cuda" or "vulkan", a node's ranks take its GPUs round-robin. "auto" means CUDA or
 * else the CPU, since those two are bit-identical. */
rutile_status open_device_of_rank(const char *name, uint32_t threads, device **opened, rutile_error *error);

#endif
