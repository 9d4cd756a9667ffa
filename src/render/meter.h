/* The light meter: a small pass over the full frame, with a fixed seed and number of samples. It always runs on the
 * CPU, so what it finds does not depend on the device, the window or the shard. */
#ifndef RENDER_METER_H
#define RENDER_METER_H

#include "render/device_group.h"

enum { METER_SIDE = 32, METER_CELLS = METER_SIDE * METER_SIDE };

/* A zeroed one is closed. */
typedef struct light_meter {
    device *shared; /* the render's own CPU, which then builds its BVH once; or NULL */
    device *own;    /* opened when it is first needed */
    uint32_t threads;
} light_meter;

/* For one render. The device group must stay open while the meter is used. */
void meter_open(light_meter *meter, const device_group *devices);
void meter_close(light_meter *meter);

typedef enum meter_pass {
    METER_SEEN,         /* the picture itself */
    METER_INCIDENT,     /* each surface as white Lambert, without its emission */
    METER_OWN_INCIDENT, /* the same without the sky and its suns */
} meter_pass;

/* Of a cell of the frame: the radiance of its surfaces, in their brightest channel; and the share that they cover. */
typedef struct meter_cell {
    float radiance, coverage;
    float emissive_share; /* the share that is emissive; only from METER_OWN_INCIDENT */
} meter_cell;

/* Gives the staged scene its digests, if it lacks them. */
rutile_status meter_trace(light_meter *meter, staged_scene *staged, meter_pass pass, meter_cell cells[METER_CELLS],
                          rutile_error *error);

#endif
