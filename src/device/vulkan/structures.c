/* Builds acceleration structures. Each mesh is one bottom-level structure (BLAS), with a geometry for each run of
 * triangles that have the same filters. The top-level structure (TLAS) has every instance, in order; those of analytic
 * shapes are inactive. */
#include "device/vulkan/structures.h"

#include <stdlib.h>

/* The most instances, and the most geometries, that every driver accepts and that a custom index can hold. */
#define MAX_PARTS 0xffffffu

/* Meshes are built in batches of about this many triangles, which bounds the scratch memory. */
#define BATCH_TRIANGLES (1u << 18)

/* The alignment that Vulkan requires of a structure's offset, and the most that it may require of scratch memory. */
#define ALIGNMENT 256

typedef VkAccelerationStructureGeometryKHR geometry;
typedef VkAccelerationStructureBuildGeometryInfoKHR build_info;
typedef VkAccelerationStructureBuildRangeInfoKHR build_range;

/* Geometries, and for each how many triangles or instances it has. */
typedef struct geometry_list {
    ARRAY(geometry) geometries;
    ARRAY(uint32_t) counts;
    ARRAY(build_range) ranges;
} geometry_list;

typedef struct build_state {
    vulkan_structures *structures;
    const staged_scene *staged;
    gpu_buffer vertices, indices, instances, scratch;
    geometry_list list;
    ARRAY(uint32_t) starts;
    uint32_t *first_geometries; /* each mesh's first geometry; the last entry is the total */
    build_info *infos;          /* for each mesh */
} build_state;

static VkDeviceSize aligned(VkDeviceSize size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

static void free_set(vulkan_buffers *buffers, structure_set *set) {
    const vulkan_context *context = buffers->context;
    for (size_t i = 0; i < set->structures.count; i++)
        context->vk->DestroyAccelerationStructureKHR(context->device, set->structures.items[i], NULL);
    for (size_t i = 0; i < set->storage.count; i++) buffer_release(buffers, set->storage.items[i]);
    free(set->structures.items);
    free(set->storage.items);
    *set = (structure_set){0};
}

static rutile_status replace_buffer(vulkan_buffers *buffers, gpu_buffer *buffer, const void *bytes, size_t size,
                                    rutile_error *error) {
    buffer_release(buffers, *buffer);
    *buffer = (gpu_buffer){0};
    TRY(buffer_allocate(buffers, MAX(size, 1), 0, buffer, error));
    return bytes ? buffer_write(buffers, *buffer, bytes, size, error) : RUTILE_OK;
}

/* ---- Building ---- */

static bool add_geometry(geometry_list *list, geometry added, uint32_t count) {
    added.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR;
    return ARRAY_PUSH(list->geometries, added) && ARRAY_PUSH(list->counts, count) &&
           ARRAY_PUSH(list->ranges, (build_range){.primitiveCount = count});
}

static build_info info_of(VkAccelerationStructureTypeKHR type, const geometry *geometries, uint32_t count) {
    return (build_info){VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR, .type = type,
                        .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR, .geometryCount = count,
                        .pGeometries = geometries};
}

static VkAccelerationStructureBuildSizesInfoKHR sizes_of(const build_state *state, const build_info *info) {
    const vulkan_context *context = state->structures->buffers->context;
    const uint32_t *counts = &state->list.counts.items[info->pGeometries - state->list.geometries.items];
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    if (info->geometryCount > 0)
        context->vk->GetAccelerationStructureBuildSizesKHR(
            context->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, info, counts, &sizes);
    return sizes;
}

/* Adds a structure to the set for each info, all in one buffer, and gives each its scratch memory. */
static rutile_status place_batch(build_state *state, build_info *infos, size_t count, structure_set *set,
                                 rutile_error *error) {
    vulkan_buffers *buffers = state->structures->buffers;
    const vulkan_context *context = buffers->context;
    VkDeviceSize size = 0, scratch_size = ALIGNMENT;
    for (size_t i = 0; i < count; i++) {
        VkAccelerationStructureBuildSizesInfoKHR sizes = sizes_of(state, &infos[i]);
        size += aligned(sizes.accelerationStructureSize);
        scratch_size += aligned(sizes.buildScratchSize);
    }
    gpu_buffer storage;
    if (!ARRAY_RESERVE(set->storage, 1) || !ARRAY_RESERVE(set->structures, count)) return FAIL_MEMORY(error);
    TRY(buffer_allocate(buffers, MAX(size, 1), VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR, &storage,
                        error));
    set->storage.items[set->storage.count++] = storage;
    if (state->scratch.size < scratch_size) TRY(replace_buffer(buffers, &state->scratch, NULL, scratch_size, error));

    VkDeviceSize offset = 0, scratch = aligned(state->scratch.address);
    for (build_info *info = infos; info < infos + count; info++) {
        VkAccelerationStructureBuildSizesInfoKHR sizes = sizes_of(state, info);
        VkAccelerationStructureCreateInfoKHR place = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                                                      .buffer = buffer_handle(storage), .offset = offset,
                                                      .size = sizes.accelerationStructureSize, .type = info->type};
        if (info->geometryCount > 0)
            VULKAN_TRY(CreateAccelerationStructureKHR(context->device, &place, NULL, &info->dstAccelerationStructure),
                       "build the scene's BVH");
        set->structures.items[set->structures.count++] = info->dstAccelerationStructure;
        info->scratchData.deviceAddress = scratch;
        offset += aligned(sizes.accelerationStructureSize);
        scratch += aligned(sizes.buildScratchSize);
    }
    return RUTILE_OK;
}

static rutile_status build_batch(build_state *state, build_info *infos, size_t count, structure_set *set,
                                 rutile_error *error) {
    const vulkan_context *context = state->structures->buffers->context;
    TRY(place_batch(state, infos, count, set, error));
    TRY(context_begin(context, error));
    for (const build_info *info = infos; info < infos + count; info++) {
        const build_range *ranges = &state->list.ranges.items[info->pGeometries - state->list.geometries.items];
        if (info->geometryCount > 0)
            context->vk->CmdBuildAccelerationStructuresKHR(context->commands, 1, info, &ranges);
    }
    return context_run(context, "build the scene's BVH", error);
}

/* ---- Meshes ---- */

static uint filters_at(const staged_scene *staged, uint32_t triangle) {
    return staged->parts.items[staged->triangles.items[triangle].w].filters;
}

/* Only camera rays pass through back faces, and few hit one, so back-face-culled triangles are also marked opaque. */
static geometry run_geometry(const build_state *state, uint32_t first) {
    bool is_opaque = (filters_at(state->staged, first) & ~FILTER_BACK) == 0;
    return (geometry){
        .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .geometry.triangles = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                               .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                               .vertexData.deviceAddress = state->vertices.address, .vertexStride = sizeof(vertex_data),
                               .maxVertex = (uint32_t)state->staged->vertices.count - 1,
                               .indexType = VK_INDEX_TYPE_UINT32,
                               .indexData.deviceAddress = state->indices.address + sizeof(uint32_t[3]) * first},
        .flags = VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR | (is_opaque ? VK_GEOMETRY_OPAQUE_BIT_KHR : 0)};
}

static bool list_runs(build_state *state) {
    const staged_scene *staged = state->staged;
    for (size_t mesh = 0; mesh < staged->meshes.count; mesh++) {
        uint32_t next = staged->meshes.items[mesh].first, end = next + staged->meshes.items[mesh].count;
        while (next < end) {
            uint32_t first = next, filters = filters_at(staged, first);
            while (next < end && filters_at(staged, next) == filters) next++;
            if (!ARRAY_PUSH(state->starts, first | filters) ||
                !add_geometry(&state->list, run_geometry(state, first), next - first))
                return false;
        }
        state->first_geometries[mesh + 1] = (uint32_t)state->starts.count;
    }
    return true;
}

static rutile_status send_indices(build_state *state, rutile_error *error) {
    const staged_scene *staged = state->staged;
    uint32_t(*indices)[3] = array_zeroed(staged->triangles.count, sizeof *indices);
    if (!indices) return FAIL_MEMORY(error);
    for (size_t i = 0; i < staged->triangles.count; i++)
        for (int corner = 0; corner < 3; corner++) indices[i][corner] = staged->triangles.items[i][corner];
    rutile_status status = replace_buffer(state->structures->buffers, &state->indices, indices,
                                          staged->triangles.count * sizeof *indices, error);
    free(indices);
    return status;
}

static rutile_status build_meshes(build_state *state, size_t first, size_t end, structure_set *set,
                                  rutile_error *error) {
    free_set(state->structures->buffers, set);
    for (size_t mesh = first, triangles = 0; mesh < end; mesh++) {
        const uint32_t *bounds = &state->first_geometries[mesh];
        state->infos[mesh] = info_of(VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
                                     &state->list.geometries.items[bounds[0]], bounds[1] - bounds[0]);
        triangles += state->staged->meshes.items[mesh].count;
        if (triangles < BATCH_TRIANGLES && mesh + 1 < end) continue;
        TRY(build_batch(state, &state->infos[first], mesh + 1 - first, set, error));
        first = mesh + 1;
        triangles = 0;
    }
    return RUTILE_OK;
}

/* ---- Instances ---- */

static VkDeviceAddress address_of_mesh(const vulkan_structures *structures, uint mesh) {
    const vulkan_context *context = structures->buffers->context;
    size_t rigid = structures->rigid.structures.count;
    VkAccelerationStructureDeviceAddressInfoKHR info = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = mesh < rigid ? structures->rigid.structures.items[mesh]
                                              : structures->deforming.structures.items[mesh - rigid]};
    return info.accelerationStructure ? context->vk->GetAccelerationStructureDeviceAddressKHR(context->device, &info)
                                      : 0;
}

static VkAccelerationStructureInstanceKHR instance_of(const build_state *state, const instance_data *own) {
    VkAccelerationStructureInstanceKHR instance = {.mask = 0xff};
    const vec4 columns[] = {own->x, own->y, own->z, own->origin};
    for (int i = 0; i < 12; i++) instance.transform.matrix[i / 4][i % 4] = columns[i % 4][i / 4];
    if (own->mesh == NONE) return instance;
    instance.instanceCustomIndex = state->first_geometries[own->mesh];
    instance.accelerationStructureReference = address_of_mesh(state->structures, own->mesh);
    return instance;
}

static rutile_status build_top(build_state *state, rutile_error *error) {
    size_t count = state->staged->instances.count;
    VkAccelerationStructureInstanceKHR *instances = array_zeroed(count, sizeof *instances);
    if (!instances) return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) instances[i] = instance_of(state, &state->staged->instances.items[i]);
    rutile_status status =
        replace_buffer(state->structures->buffers, &state->instances, instances, count * sizeof *instances, error);
    free(instances);
    TRY(status);

    geometry all = {.geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
                    .geometry.instances = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                                           .data.deviceAddress = state->instances.address}};
    if (!add_geometry(&state->list, all, (uint32_t)count)) return FAIL_MEMORY(error);
    build_info info =
        info_of(VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, &state->list.geometries.items[state->starts.count], 1);
    return build_batch(state, &info, 1, &state->structures->top, error);
}

/* ---- The scene ---- */

static rutile_status build_all(build_state *state, rutile_error *error) {
    vulkan_structures *structures = state->structures;
    const staged_scene *staged = state->staged;
    state->first_geometries = array_zeroed(staged->meshes.count + 1, sizeof *state->first_geometries);
    state->infos = array_zeroed(staged->meshes.count, sizeof *state->infos);
    TRY(send_indices(state, error));
    if (!state->first_geometries || !state->infos || !list_runs(state)) return FAIL_MEMORY(error);
    if (MAX(staged->instances.count, state->starts.count) > MAX_PARTS)
        return FAIL(error, RUTILE_OUT_OF_MEMORY,
                    "%s: ray queries take at most %u instances or parts; set RUTILE_RAY_QUERY=0",
                    structures->buffers->context->id, MAX_PARTS);
    TRY(replace_buffer(structures->buffers, &structures->geometry_starts, state->starts.items,
                       state->starts.count * sizeof(uint32_t), error));

    free_set(structures->buffers, &structures->top);
    if (!digests_match(structures->rigid_digest, staged->digests.rigid) ||
        structures->rigid.structures.count != staged->rigid.meshes)
        TRY(build_meshes(state, 0, staged->rigid.meshes, &structures->rigid, error));
    structures->rigid_digest = staged->digests.rigid;
    TRY(build_meshes(state, staged->rigid.meshes, staged->meshes.count, &structures->deforming, error));
    return build_top(state, error);
}

rutile_status structures_build(vulkan_structures *structures, const staged_scene *staged, gpu_buffer vertices,
                               rutile_error *error) {
    build_state state = {.structures = structures, .staged = staged, .vertices = vertices};
    rutile_status status = build_all(&state, error);
    buffer_release(structures->buffers, state.indices);
    buffer_release(structures->buffers, state.instances);
    buffer_release(structures->buffers, state.scratch);
    free(state.list.geometries.items);
    free(state.list.counts.items);
    free(state.list.ranges.items);
    free(state.starts.items);
    free(state.first_geometries);
    free(state.infos);
    return status;
}

void structures_free(vulkan_structures *structures) {
    free_set(structures->buffers, &structures->top);
    free_set(structures->buffers, &structures->deforming);
    free_set(structures->buffers, &structures->rigid);
    buffer_release(structures->buffers, structures->geometry_starts);
}
