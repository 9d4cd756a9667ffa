/* The light meter: a 32x32 pre-pass over the full frame, with a fixed seed and sample count. It always runs on the CPU,
 * so its result does not depend on the device, the window or the shard. */
#ifndef RENDER_METER_H
#define RENDER_METER_H

#include "render/device_group.h"

enum { METER_SIDE = 32, METER_CELLS = METER_SIDE * METER_SIDE };

/* A zeroed meter is closed. */
typedef struct light_meter {
    device *shared_cpu;  /* the render's CPU device, shared so that the BVH is built once; or NULL */
    device *private_cpu; /* opened when it is first needed */
    uint32_t threads;
} light_meter;

/* Prepares the meter for one render. The device group must stay open while the meter is used. */
void meter_open(light_meter *meter, const device_group *devices);

/* The same, for a meter that must leave the render's devices alone. */
void meter_open_private(light_meter *meter, uint32_t threads);
void meter_close(light_meter *meter);

typedef enum meter_pass {
    METER_SEEN,         /* the picture itself */
    METER_INCIDENT,     /* incident light: every surface as a white Lambertian, without emission */
    METER_OWN_INCIDENT, /* the same without the sky and its suns */
} meter_pass;

/* One cell of the frame: the mean radiance of its surfaces in their brightest channel, and the fraction that they
 * cover. */
typedef struct meter_cell {
    float radiance, coverage;
    float emissive_share; /* only set by METER_OWN_INCIDENT */
} meter_cell;

/* Traces one pass. Computes the staged scene's digests first, if it lacks them. */
rutile_status meter_trace(light_meter *meter, staged_scene *staged, meter_pass pass, meter_cell cells[METER_CELLS],
                          rutile_error *error);

#endif
