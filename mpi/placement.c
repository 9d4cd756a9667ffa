/* Finds the local rank, and picks a GPU with it. */
#include "mpi/placement.h"

#include "base/error.h"
#include "mpi/ranks.h"

#include <mpi.h>
#include <string.h>

static uint32_t local_rank;

int ranks_join(void) {
    MPI_Comm machine;
    int rank, local;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local);
    MPI_Comm_free(&machine);
    local_rank = (uint32_t)local;
    return rank;
}

static bool is_gpu_of(const char *family, const rutile_device_info *info) {
    return !info->problem && !info->is_software && strncmp(info->id, family, strlen(family)) == 0;
}

/* NULL if the family has no GPU. */
static const char *round_robin_gpu(const rutile_device_list *list, const char *family) {
    uint32_t count = 0;
    const rutile_device_info *info;
    for (uint32_t i = 0; (info = rutile_device_list_get(list, i)); i++) count += is_gpu_of(family, info);
    for (uint32_t i = 0, passed = 0; count > 0 && (info = rutile_device_list_get(list, i)); i++)
        if (is_gpu_of(family, info) && passed++ == local_rank % count) return info->id;
    return NULL;
}

rutile_status open_device_of_rank(const char *name, uint32_t threads, device **opened, rutile_error *error) {
    bool is_auto = strcmp(name, "auto") == 0;
    if (!is_auto && strcmp(name, "cuda") != 0 && strcmp(name, "vulkan") != 0)
        return device_open(name, threads, opened, error);
    rutile_device_list *list;
    TRY(rutile_device_list_create(&list, error));
    const char *gpu = round_robin_gpu(list, is_auto ? "cuda" : name), *otherwise = is_auto ? "cpu" : name;
    rutile_status status = device_open(gpu ? gpu : otherwise, threads, opened, error);
    rutile_device_list_destroy(list);
    return status;
}
