/* Finds connected components by welding and union-find, and samples them by area. */
#include "stage/repair/islands.h"

#include "base/disjoint_sets.h"
#include "kernel/sample/hash.h"
#include "scene/weld.h"

#include <stdlib.h>

/* A part beyond MAX_SPLIT_TRIANGLES is one island, and so is every part after MAX_ISLANDS. Islands beyond twice that
 * number get no samples. */
enum { MAX_SPLIT_TRIANGLES = 32768, MAX_ISLANDS = 8192 };

/* Numbers the part's islands in `of_vertex`, and gives their count; 0 when memory runs out. */
static uint32_t number_islands(const mesh_part *part, uint32_t *of_vertex) {
    size_t corners = 3 * (size_t)part->triangle_count;
    dbox bounds = DBOX_EMPTY;
    for (size_t i = 0; i < part->vertex_count; i++) dbox_grow(&bounds, dvec3_from(part->positions + 3 * i));
    welder w;
    uint32_t *sets = welder_create(&bounds, part->vertex_count, &w) ? sets_create(part->vertex_count) : NULL;
    for (size_t i = 0; sets && i < part->vertex_count; i++)
        of_vertex[i] = weld(&w, dvec3_from(part->positions + 3 * i));
    welder_free(&w);
    uint32_t *numbers = sets ? array_zeroed(part->vertex_count, sizeof *numbers) : NULL, count = 0; /* from 1 */
    if (numbers) {
        for (size_t i = 0; i < corners; i++)
            sets_join(sets, of_vertex[part->indices[i]], of_vertex[part->indices[i - i % 3]]);
        for (size_t i = 0; i < corners; i += 3) {
            uint32_t *number = &numbers[sets_find(sets, of_vertex[part->indices[i]])];
            if (*number == 0) *number = ++count;
        }
        for (size_t i = 0; i < part->vertex_count; i++)
            of_vertex[i] = MAX(numbers[sets_find(sets, of_vertex[i])], 1) - 1;
    }
    free(sets);
    free(numbers);
    return count;
}

static double area_of(const world_triangle *t) { return 0.5 * dvec3_length(world_triangle_cross(t)); }

/* A point well inside the triangle, so that it does not lie on a neighbour. */
static island_sample sample_of(const world_triangle *t, uint32_t island_index, uint32_t number) {
    dvec3 weights = {unit_float(hash(3 * number)), unit_float(hash(3 * number + 1)), unit_float(hash(3 * number + 2))};
    weights = weights * weights + 0.05;
    dvec3 position = (t->a * weights.x + t->b * weights.y + t->c * weights.z) / (weights.x + weights.y + weights.z);
    return (island_sample){position, dvec3_unit(world_triangle_cross(t)), island_index};
}

/* The samples of each island are spread evenly by area. Of a large part, only some triangles are looked at. */
static bool measure_islands(island_map *map, const mesh_part *part, const affine *to_world, const part_islands *own) {
    size_t step = part->triangle_count / MAX_SPLIT_TRIANGLES + 1;
    double *cumulative_area =
        array_zeroed(map->islands.count - own->first, sizeof *cumulative_area); /* the area so far */
    bool has_memory = cumulative_area != NULL;
    for (size_t i = 0; i < part->triangle_count; i += step) {
        world_triangle t = world_triangle_of(part, i, to_world);
        island *measured = &map->islands.items[island_of(own, part->indices[3 * i])];
        measured->area += area_of(&t) * (double)step;
        measured->vector_area += world_triangle_cross(&t) * (0.5 * (double)step);
    }
    for (size_t i = 0; has_memory && own->first < 2 * MAX_ISLANDS && i < part->triangle_count; i += step) {
        world_triangle t = world_triangle_of(part, i, to_world);
        uint32_t index = island_of(own, part->indices[3 * i]);
        island *sampled = &map->islands.items[index];
        cumulative_area[index - own->first] += area_of(&t) * (double)step;
        while (has_memory && sampled->sample_count < ISLAND_SAMPLES &&
               (sampled->sample_count + 0.5) * sampled->area < ISLAND_SAMPLES * cumulative_area[index - own->first])
            has_memory = ARRAY_PUSH(map->samples, sample_of(&t, index, sampled->sample_count++));
    }
    free(cumulative_area);
    return has_memory;
}

static bool add_islands(const staging *s, island_map *map, const mesh_part *part, const affine *to_world,
                        part_islands *own) {
    uint32_t count = 1;
    own->first = (uint32_t)map->islands.count;
    if (part->triangle_count > 1 && part->triangle_count < MAX_SPLIT_TRIANGLES && own->first < MAX_ISLANDS) {
        own->of_vertex = arena_allocate(&map->memory, part->vertex_count, sizeof *own->of_vertex);
        count = own->of_vertex ? number_islands(part, own->of_vertex) : 0;
    }
    if (count == 0 || !ARRAY_RESERVE(map->islands, count)) return false;
    for (uint32_t i = 0; i < count; i++)
        map->islands.items[map->islands.count++] = (island){.material = part_material(s, part)};
    return measure_islands(map, part, to_world, own);
}

bool find_islands(const repair_context *r, island_map *map) {
    map->meshes = arena_allocate(&map->memory, r->s->layout.mesh_count, sizeof(part_islands *));
    for (size_t placement = 0; map->meshes && placement < r->s->layout.meshes.count; placement++) {
        if (!first_placed_at(r, placement)) continue;
        size_t i = r->s->layout.meshes.items[placement].mesh_index;
        const scene_mesh *mesh = repaired_mesh(&r->meshes[i]);
        if (!(map->meshes[i] = arena_allocate(&map->memory, mesh->parts.count, sizeof(part_islands)))) return false;
        for (size_t part = 0; part < mesh->parts.count; part++)
            if (!add_islands(r->s, map, &mesh->parts.items[part], &r->meshes[i].first->to_world, &map->meshes[i][part]))
                return false;
    }
    return map->meshes != NULL;
}

void island_map_free(island_map *map) {
    free(map->islands.items);
    free(map->samples.items);
    arena_free(&map->memory);
}
