#include "render/device_group.h"

#include "base/error.h"
#include "base/threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static rutile_status enlist(device_group *c, const char *name, device_opener *open, rutile_error *error) {
    device_group_member *added = &c->members[c->count];
    TRY(open(name, c->threads, &added->device, error));
    c->count++;
    memcpy(added->id, added->device->id, sizeof added->id);
    for (const device_group_member *other = c->members; other < added; other++)
        if (strcmp(other->id, added->id) == 0)
            return FAIL(error, RUTILE_NO_DEVICE, "the device %s is named twice", added->id);
    size_t length = strlen(c->ids);
    snprintf(c->ids + length, sizeof c->ids - length, "%s%s", length > 0 ? "," : "", added->id);
    return RUTILE_OK;
}

static rutile_status enlist_all(device_group *c, char *list, device_opener *open, rutile_error *error) {
    size_t count = 1;
    for (const char *letter = list; *letter; letter++) count += *letter == ',';
    if (count > MOST_DEVICES) return FAIL(error, RUTILE_NO_DEVICE, "a render can use at most %d devices", MOST_DEVICES);
    while (list) {
        char *name = strsep(&list, ",");
        name += strspn(name, " ");
        if (strcmp(name, "auto") == 0 && strcmp(c->names, "auto") != 0)
            return FAIL(error, RUTILE_NO_DEVICE, "auto cannot be one of a list of devices");
        TRY(enlist(c, name, open, error));
    }
    return RUTILE_OK;
}

rutile_status device_group_open(device_group *c, const char *names, uint32_t threads, device_opener *open,
                                rutile_error *error) {
    if (!names) names = "auto";
    threads = thread_count(threads);
    if (c->names && strcmp(c->names, names) == 0 && c->threads == threads && c->members[0].device) return RUTILE_OK;
    device_group_close(c);
    c->threads = threads;
    c->names = strdup(names);
    if (c->names && strcmp(names, "none") == 0) {
        snprintf(c->ids, sizeof c->ids, "none");
        return RUTILE_OK;
    }
    char *list = strdup(names);
    rutile_status status = c->names && list ? enlist_all(c, list, open, error) : FAIL_MEMORY(error);
    free(list);
    return status != RUTILE_OK && strchr(names, ',') ? error_at(error, status, "%s", names) : status;
}

static void dismiss(device_group_member *member) {
    if (member->device) member->device->kind->close(member->device);
    member->device = NULL;
}

void device_group_close(device_group *c) {
    for (uint32_t i = 0; i < c->count; i++) dismiss(&c->members[i]);
    free(c->names);
    *c = (device_group){0};
}

rutile_status device_group_replace(device_group *c, device_group_member **member, rutile_error *error) {
    if (strcmp(c->names, "auto") != 0 || !(*member)->device->is_gpu) return error->status;
    warnings_add(c->warnings, "%s; the CPU took over", error->message);
    dismiss(*member);
    c->ids[0] = 0;
    TRY(enlist(c, "cpu", device_open, error));
    *member = &c->members[c->count - 1];
    return (*member)->device->kind->load((*member)->device, &c->job, error);
}

typedef struct loading {
    device_group *device_group;
    rutile_error errors[MOST_DEVICES];
} loading;

static void load_member(void *context, size_t index) {
    loading *l = context;
    device_group_member *member = &l->device_group->members[index];
    member->paths = 0;
    l->errors[index].status = member->device->kind->load(member->device, &l->device_group->job, &l->errors[index]);
}

rutile_status device_group_load(device_group *c, const device_job *job, warning_list *warnings, rutile_error *error) {
    c->job = *job;
    c->warnings = warnings;
    loading l = {.device_group = c};
    uint32_t count = c->count;
    parallel_for(count, count, load_member, &l);
    for (uint32_t i = 0; i < count; i++) {
        if (l.errors[i].status == RUTILE_OK) continue;
        rutile_status status = device_group_replace(c, &(device_group_member *){&c->members[i]}, &l.errors[i]);
        if (status != RUTILE_OK) return FAIL(error, status, "%s", l.errors[i].message);
    }
    return RUTILE_OK;
}
