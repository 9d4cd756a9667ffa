/* Opening a list of devices, loading a job on them, and dropping a failed GPU. */
#include "render/device_group.h"

#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/host.h"
#include "base/parallel.h"
#include "render/gpu_trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void close_member(device_group_member *member) {
    if (member->device) member->device->kind->close(member->device);
    member->device = NULL;
}

static void list_ids(device_group *group) {
    size_t length = 0;
    for (const device_group_member *member = group->members; member < group->members + group->count; member++)
        if (member->state == MEMBER_WORKING)
            length += (size_t)snprintf(group->ids + length, sizeof group->ids - length, "%s%s", length > 0 ? "," : "",
                                       member->id);
}

/* Under `auto`, makes every member but the first a spare. */
static void reset_members(device_group *group) {
    for (uint32_t i = 0; i < group->count; i++) {
        group->members[i].state = group->is_auto && i > 0 ? MEMBER_SPARE : MEMBER_WORKING;
        group->members[i].paths = 0;
    }
    list_ids(group);
}

/* ---- Opening ---- */

static rutile_status add_device(device_group *group, const char *name, rutile_error *error) {
    device_group_member *added = &group->members[group->count];
    TRY(group->open(name, group->threads, &added->device, error));
    group->count++;
    memcpy(added->id, added->device->id, sizeof added->id);
    for (const device_group_member *other = group->members; other < added; other++)
        if (strcmp(other->id, added->id) == 0)
            return FAIL(error, RUTILE_NO_DEVICE, "the device %s is named twice", added->id);
    return RUTILE_OK;
}

static rutile_status add_listed_devices(device_group *group, char *list, rutile_error *error) {
    size_t count = 1;
    for (const char *letter = list; *letter; letter++) count += *letter == ',';
    if (count > MAX_DEVICES) return FAIL(error, RUTILE_NO_DEVICE, "a render can use at most %d devices", MAX_DEVICES);
    while (list) {
        char *name = strsep(&list, ",");
        name += strspn(name, " ");
        if (strcmp(name, "auto") == 0) return FAIL(error, RUTILE_NO_DEVICE, "auto cannot be one of a list of devices");
        TRY(add_device(group, name, error));
    }
    return RUTILE_OK;
}

static void name_further_gpus(device_group *group, const device *first) {
    int family = (int)strcspn(first->id, ":");
    for (uint32_t i = 1; i <= MIN(first->further_gpus, MAX_DEVICES - 2); i++)
        snprintf(group->members[group->count++].id, DEVICE_ID_SIZE, "%.*s:%lu", family, first->id,
                 strtoul(first->id + family + 1, NULL, 10) + i);
}

static rutile_status add_auto_devices(device_group *group, bool needs_exact, rutile_error *error) {
    TRY(add_device(group, "auto", error));
    device *first = group->members[0].device;
    if (!first->is_gpu) return RUTILE_OK;
    name_further_gpus(group, first);
    TRY(add_device(group, "cpu", error));
    if (first->is_exact || (!needs_exact && gpu_passes_trial(first, device_group_cpu(group)))) return RUTILE_OK;
    close_member(&group->members[0]);
    group->members[0] = group->members[group->count - 1];
    group->count = 1;
    return RUTILE_OK;
}

bool device_group_was_opened_with(const device_group *group, const char *names, uint32_t threads) {
    return group->names && strcmp(group->names, names ? names : "auto") == 0 && group->threads == thread_count(threads);
}

rutile_status device_group_open(device_group *group, const char *names, uint32_t threads, bool needs_exact,
                                device_opener *open, rutile_error *error) {
    if (device_group_was_opened_with(group, names, threads) && group->members[0].device) return RUTILE_OK;
    if (!names) names = "auto";
    threads = thread_count(threads);
    device_group_close(group);
    *group =
        (device_group){.names = strdup(names), .open = open, .is_auto = strcmp(names, "auto") == 0, .threads = threads};
    if (group->names && strcmp(names, "none") == 0) {
        snprintf(group->ids, sizeof group->ids, "none");
        return RUTILE_OK;
    }
    char *list = strdup(names);
    rutile_status status = group->names && list ? RUTILE_OK : FAIL_MEMORY(error);
    if (status == RUTILE_OK)
        status = group->is_auto ? add_auto_devices(group, needs_exact, error) : add_listed_devices(group, list, error);
    free(list);
    reset_members(group);
    return status != RUTILE_OK && strchr(names, ',') ? error_at(error, status, "%s", names) : status;
}

void device_group_close(device_group *group) {
    for (uint32_t i = 0; i < group->count; i++) close_member(&group->members[i]);
    free(group->names);
    *group = (device_group){0};
}

static const device_group_member *cpu_member(const device_group *group) {
    for (const device_group_member *member = group->members; member < group->members + group->count; member++)
        if (member->device && !member->device->is_gpu) return member;
    return NULL;
}

device *device_group_cpu(const device_group *group) { return cpu_member(group) ? cpu_member(group)->device : NULL; }

device *device_group_working_cpu(const device_group *group) {
    const device_group_member *cpu = cpu_member(group);
    return cpu && cpu->state == MEMBER_WORKING ? cpu->device : NULL;
}

bool device_group_list_workers(const device_group *group, worker_list *workers) {
    char machine[HOST_NAME_SIZE];
    host_name(machine, sizeof machine);
    for (const device_group_member *member = group->members; member < group->members + group->count; member++)
        if (member->state != MEMBER_SPARE && !workers_add(workers, (rutile_worker){machine, member->id, member->paths}))
            return false;
    return true;
}

/* ---- A job ---- */

rutile_status device_group_drop(device_group *group, device_group_member *member, const rutile_error *error) {
    if (!group->is_auto || !member->device->is_gpu) return error->status;
    warnings_add(group->warnings, "%s; the CPU took over", error->message);
    close_member(member);
    member->state = MEMBER_LOST;
    list_ids(group);
    return RUTILE_OK;
}

rutile_status device_group_load_spare(const device_group *group, device_group_member *member, rutile_error *error) {
    if (!member->device) TRY(group->open(member->id, group->threads, &member->device, error));
    rutile_status status = member->device->kind->load(member->device, &group->job, error);
    if (status != RUTILE_OK && member->device->is_gpu) close_member(member);
    return status;
}

void device_group_add_worker(device_group *group, device_group_member *member) {
    member->state = MEMBER_WORKING;
    list_ids(group);
}

uint64_t device_group_take_bvh_triangles(const device_group *group) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        device *own = group->members[i].device;
        if (!own) continue;
        count += own->bvh_triangles;
        own->bvh_triangles = 0;
    }
    return count;
}

typedef struct load_pass {
    device_group *device_group;
    rutile_error errors[MAX_DEVICES];
} load_pass;

static void load_member(void *context, size_t index) {
    load_pass *l = context;
    device *own = l->device_group->members[index].device;
    l->errors[index].status = own->kind->load(own, &l->device_group->job, &l->errors[index]);
}

rutile_status device_group_load(device_group *group, const device_job *job, warning_list *warnings,
                                rutile_error *error) {
    double start = seconds_now();
    group->job = *job;
    group->job.may_defer = device_group_cpu(group) != NULL;
    group->warnings = warnings;
    reset_members(group);
    load_pass l = {.device_group = group};
    uint32_t count = group->is_auto ? 1 : group->count;
    parallel_for(count, count, load_member, &l);
    group->load_seconds = seconds_now() - start;
    for (uint32_t i = 0; i < count; i++) {
        if (l.errors[i].status == RUTILE_OK) continue;
        rutile_status status = device_group_drop(group, &group->members[i], &l.errors[i]);
        if (status != RUTILE_OK) return FAIL(error, status, "%s", l.errors[i].message);
    }
    const device *first = group->members[0].device;
    if (!group->is_auto || (first && !first->is_compiling)) return RUTILE_OK;
    device_group_member *cpu = &group->members[group->count - 1];
    TRY(device_group_load_spare(group, cpu, error));
    device_group_add_worker(group, cpu);
    return RUTILE_OK;
}
