/* The devices of this machine that share a render, and what becomes of one that fails. */
#ifndef RENDER_CREW_H
#define RENDER_CREW_H

#include "device/device.h"

enum { MOST_DEVICES = 32 };

typedef struct crew_member {
    device *device; /* NULL once the CPU has taken its place */
    char id[DEVICE_ID_SIZE];
    uint64_t paths; /* that it put in the film of this job */
} crew_member;

typedef rutile_status device_opener(const char *name, uint32_t threads, device **opened, rutile_error *error);

/* A zeroed one is closed. */
typedef struct crew {
    char *names; /* that it was asked for by */
    uint32_t threads, count;
    crew_member members[MOST_DEVICES];
    char ids[MOST_DEVICES * DEVICE_ID_SIZE]; /* of those at work, with commas */
    device_job job;
    warning_list *warnings;
} crew;

/* `names` is as `device` in rutile_render_desc. A crew that is open under them stays as it is, unless it has lost a
 * device. Close it also after a failure. */
rutile_status crew_open(crew *c, const char *names, uint32_t threads, device_opener *open, rutile_error *error);
void crew_close(crew *c);

/* The warnings, like what the job points at, must last until the job ends. */
rutile_status crew_load(crew *c, const device_job *job, warning_list *warnings, rutile_error *error);

/* After a member's failure, which `error` holds. Under `auto`, where it works alone, the CPU takes its place with the
 * job loaded, and a warning says so. Otherwise the failure stands. */
rutile_status crew_replace(crew *c, crew_member **member, rutile_error *error);

#endif
