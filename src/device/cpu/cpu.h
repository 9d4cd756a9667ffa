/* The CPU device. */
#ifndef DEVICE_CPU_CPU_H
#define DEVICE_CPU_CPU_H

#include "device/device.h"

rutile_status cpu_open(uint32_t threads, device **opened, rutile_error *error);

/* Opens the CPU with the named SIMD path, ignoring RUTILE_SIMD. */
rutile_status cpu_open_path(const char *path, uint32_t threads, device **opened, rutile_error *error);

#endif
