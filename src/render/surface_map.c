#include "render/surface_map.h"

#include "base/error.h"
#include "base/parallel.h"
#include "render/pick.h"

#include <stdatomic.h>
#include <stdlib.h>

/* A blended surface counts as solid where its alpha is at least this. Stochastic alpha would give it holes. */
#define LEAST_ALPHA 0.1f

typedef struct surface_mapping {
    rutile_surface_map *map;
    const part_labels *labels;
    device *cpu;
    atomic_size_t next_pixel;
} surface_mapping;

static void map_pixels(void *context, size_t thread) {
    surface_mapping *m = context;
    rutile_surface_map *map = m->map;
    size_t total = (size_t)map->width * map->height;
    camera_sample samples[CPU_BATCH];
    first_hit hits[CPU_BATCH];
    for (size_t first; (first = atomic_fetch_add(&m->next_pixel, CPU_BATCH)) < total;) {
        uint32_t count = (uint32_t)MIN(total - first, CPU_BATCH);
        for (uint32_t i = 0; i < count; i++)
            samples[i] = (camera_sample){
                pixel_pack((uint32_t)((first + i) % map->width), (uint32_t)((first + i) / map->width)), PIXEL_CENTRE};
        cpu_first_hits(m->cpu, (uint32_t)thread, samples, count, true, hits);
        for (uint32_t i = 0; i < count; i++) {
            const first_hit *hit = &hits[i];
            const scene_part *part = part_of_hit(m->labels, hit);
            map->parts[first + i] = part ? part->single : RUTILE_NONE;
            if (part)
                map->surfaces[first + i] =
                    (mapped_surface){hit->distance, {hit->normal[0], hit->normal[1], hit->normal[2]}};
        }
    }
}

static void make_blends_solid(material_data *materials, size_t count) {
    for (material_data *material = materials; material < materials + count; material++) {
        if (material->alpha_mode != ALPHA_BLEND) continue;
        material->alpha_mode = ALPHA_MASK;
        material->alpha_cutoff = LEAST_ALPHA;
    }
}

/* `solid` is a shallow copy of the picture's staged scene, with materials of its own. */
static rutile_status fill_map(retrace_job job, staged_scene *solid, part_labels *labels, rutile_surface_map *map,
                              rutile_error *error) {
    staged_scene *labelled = &labels->labelled.staged;
    make_blends_solid(solid->materials.items, solid->materials.count);
    make_blends_solid(labelled->materials.items, labelled->materials.count);
    job.staged = solid;
    if (job.loaded_cpu) TRY(job.loaded_cpu->kind->load(job.loaded_cpu, &(device_job){.staged = solid}, error));
    surface_mapping m = {.map = map, .labels = labels};
    TRY(retrace_load_cpu(&job, labelled, &m.cpu, error));
    parallel_for(m.cpu->threads, m.cpu->threads, map_pixels, &m);
    return RUTILE_OK;
}

rutile_status surface_map_trace(const retrace_job *job, part_labels *labels, rutile_surface_map **map,
                                rutile_error *error) {
    if (!(*map = malloc(sizeof **map))) return FAIL_MEMORY(error);
    const staged_scene *staged = job->staged;
    size_t count = (size_t)staged->job.frame_width * staged->frame_height;
    **map = (rutile_surface_map){staged->job.frame_width,
                                 staged->frame_height,
                                 staged->job.camera,
                                 staged->centre,
                                 array_zeroed(count, sizeof(rutile_id)),
                                 array_zeroed(count, sizeof(mapped_surface))};
    if (!(*map)->parts || !(*map)->surfaces) return FAIL_MEMORY(error);
    staged_scene solid = *staged;
    solid.materials.items = array_copy(solid.materials.items, solid.materials.count, sizeof *solid.materials.items);
    if (!solid.materials.items && solid.materials.count > 0) return FAIL_MEMORY(error);
    rutile_status status = fill_map(*job, &solid, labels, *map, error);
    free(solid.materials.items);
    return status;
}

void surface_map_destroy(rutile_surface_map *map) {
    if (!map) return;
    free(map->parts);
    free(map->surfaces);
    free(map);
}

rutile_surface surface_map_pick(const rutile_surface_map *map, uint32_t x, uint32_t y) {
    size_t pixel = (size_t)y * map->width + x;
    rutile_surface surface = {sizeof surface, .part = map->parts[pixel]};
    if (surface.part == RUTILE_NONE) return surface;
    const mapped_surface *seen = &map->surfaces[pixel];
    pinhole_ray ray = pinhole_ray_at(&map->camera, x, y);
    dvec3 point = ray.origin + ray.direction * seen->distance + map->centre;
    for (int axis = 0; axis < 3; axis++) {
        surface.point[axis] = point[axis];
        surface.normal[axis] = seen->normal[axis];
    }
    surface.depth = map->camera.near + seen->distance / ray.slant;
    return surface;
}
