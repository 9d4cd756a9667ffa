/* The CPU device. */
#ifndef DEVICE_CPU_CPU_H
#define DEVICE_CPU_CPU_H

#include "device/cpu/camera_sample.h"
#include "device/device.h"

rutile_status cpu_open(uint32_t threads, device **opened, rutile_error *error);

/* Opens the CPU with the named SIMD path, ignoring RUTILE_SIMD. */
rutile_status cpu_open_path(const char *path, uint32_t threads, device **opened, rutile_error *error);

/* The loaded job's photon map for a sample. It is valid until the next call, trace or load. */
rutile_status cpu_photon_map(device *self, uint32_t sample, const photon_map **map, rutile_error *error);

typedef struct first_hit {
    uint32_t instance, triangle; /* both NONE if the ray hits nothing */
    float normal[3];             /* the shading normal, if it was asked for; 0 without a hit */
    float distance;
    bool is_catcher; /* likewise only with the normal */
} first_hit;

/* For up to CPU_BATCH samples of the loaded job, gives the surface that the camera ray first sees. Media do
 * not stop a ray. Calls with different values of `thread`, each below the device's `threads`, may run at once. */
void cpu_first_hits(device *self, uint32_t thread, const camera_sample *samples, uint32_t count, bool wants_normals,
                    first_hit *hits);

#endif
