/* The devices of this machine that share a render, and what becomes of one that fails. */
#ifndef RENDER_DEVICE_GROUP_H
#define RENDER_DEVICE_GROUP_H

#include "device/device.h"

enum { MAX_DEVICES = 32 };

typedef struct device_group_member {
    device *device; /* NULL once the CPU has taken its place */
    char id[DEVICE_ID_SIZE];
    uint64_t paths; /* that it put in the film of this job */
} device_group_member;

typedef rutile_status device_opener(const char *name, uint32_t threads, device **opened, rutile_error *error);

/* A zeroed one is closed. */
typedef struct device_group {
    char *names; /* that it was asked for by */
    uint32_t threads, count;
    device_group_member members[MAX_DEVICES];
    char ids[MAX_DEVICES * DEVICE_ID_SIZE]; /* of those at work, with commas */
    device_job job;
    warning_list *warnings;
} device_group;

/* `names` is as `device` in rutile_render_desc. A device group that is open under them stays as it is, unless it has
 * lost a device. Close it also after a failure. */
rutile_status device_group_open(device_group *group, const char *names, uint32_t threads, device_opener *open,
                                rutile_error *error);
void device_group_close(device_group *group);

/* The warnings, like what the job points at, must last until the job ends. */
rutile_status device_group_load(device_group *group, const device_job *job, warning_list *warnings,
                                rutile_error *error);

/* After a member's failure, which `error` holds. Under `auto`, where it works alone, the CPU takes its place with the
 * job loaded, and a warning says so. Otherwise the failure stands. */
rutile_status device_group_replace(device_group *group, device_group_member **member, rutile_error *error);

#endif
