/* The CUDA device. If a GPU cannot be used, these return RUTILE_NO_DEVICE with the reason. */
#ifndef DEVICE_CUDA_CUDA_H
#define DEVICE_CUDA_CUDA_H

#include "device/device.h"

/* Succeeds only with at least one GPU. */
rutile_status cuda_count(int *count, rutile_error *error);

/* Writes the name even if the GPU cannot be used. */
rutile_status cuda_describe(int ordinal, char *name, size_t size, rutile_error *error);

rutile_status cuda_open(int ordinal, uint32_t threads, device **opened, rutile_error *error);

#endif
