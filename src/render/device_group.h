/* The local devices that share a render.
 *
 * `auto` starts each job on one device. If that is a GPU, then the CPU and any further GPUs are spares, which load the
 * job only once they are needed: see tracing.c. */
#ifndef RENDER_DEVICE_GROUP_H
#define RENDER_DEVICE_GROUP_H

#include "device/device.h"
#include "render/workers.h"

enum { MAX_DEVICES = 32 };

typedef enum member_state {
    MEMBER_WORKING, /* it has the job loaded, though it may be compiling */
    MEMBER_SPARE,
    MEMBER_LOST,
} member_state;

typedef struct device_group_member {
    device *device; /* NULL if it is lost, or a spare GPU that has not been needed yet */
    member_state state;
    char id[DEVICE_ID_SIZE];
    uint64_t paths; /* paths that it has added to this job's film */
} device_group_member;

typedef rutile_status device_opener(const char *name, uint32_t threads, device **opened, rutile_error *error);

/* A zeroed group is closed. */
typedef struct device_group {
    char *names; /* the list of names that it was opened with */
    device_opener *open;
    bool is_auto;
    uint32_t threads, count;
    device_group_member members[MAX_DEVICES];
    char ids[MAX_DEVICES * DEVICE_ID_SIZE]; /* the working devices' ids, separated by commas */
    device_job job;
    warning_list *warnings;
    double load_seconds; /* how long the job took to load */
} device_group;

/* `names` has the form of `device` in rutile_render_desc. With `needs_exact`, `auto` takes no device whose films differ
 * from the CPU's. A group that is already open with the same names and threads is reused, unless it has lost its first
 * device. Close the group also after a failure. */
rutile_status device_group_open(device_group *group, const char *names, uint32_t threads, bool needs_exact,
                                device_opener *open, rutile_error *error);
void device_group_close(device_group *group);

/* It reads nothing that changes during a job, so another thread may be tracing on the group. */
bool device_group_was_opened_with(const device_group *group, const char *names, uint32_t threads);

/* Appends the devices that took part in the last job. Returns false if memory runs out. */
bool device_group_list_workers(const device_group *group, worker_list *workers);

/* The group's CPU device, or NULL. The second gives it only if it has the job loaded. */
device *device_group_cpu(const device_group *group);
device *device_group_working_cpu(const device_group *group);

/* Loads the job on all devices but the spares, in parallel. If the group has the CPU, it does not wait for a GPU's
 * compiler. `warnings`, and what the job points at, must last until the job ends. */
rutile_status device_group_load(device_group *group, const device_job *job, warning_list *warnings,
                                rutile_error *error);

/* Opens a spare if need be, and loads the job on it. It changes only the member's `device`, which is NULL after a GPU's
 * failure. Follow it with device_group_add_worker. */
rutile_status device_group_load_spare(const device_group *group, device_group_member *member, rutile_error *error);
void device_group_add_worker(device_group *group, device_group_member *member);

/* Call when a member has failed with `error`. If it is a GPU chosen by `auto`, it is closed, and a warning is added.
 * Otherwise the failure is returned. */
rutile_status device_group_drop(device_group *group, device_group_member *member, const rutile_error *error);

/* For how many triangles the devices have built trees since the last call. */
uint64_t device_group_take_bvh_triangles(const device_group *group);

#endif
