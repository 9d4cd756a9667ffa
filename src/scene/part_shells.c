/* Divides triangles into the shells that their corners connect, and those into the solids that only touch. */
#include "base/disjoint_sets.h"
#include "scene/part_steps.h"
#include "scene/touching_solids.h"
#include "scene/weld.h"

#include <stdlib.h>

/* The range of triangle counts in which a shell is searched for solids that touch. */
enum { LEAST_TOUCHING_TRIANGLES = 16, MOST_TOUCHING_TRIANGLES = 200000 };

uint32_t *sort_by_label(arena *memory, uint32_t *triangles, const uint32_t *labels, uint32_t count,
                        size_t label_count) {
    uint32_t *ends = arena_allocate(memory, label_count + 1, sizeof *ends);
    uint32_t *unsorted = ends ? array_copy(triangles, count, sizeof *triangles) : NULL;
    if (!unsorted) return NULL;
    for (size_t i = 0; i < count; i++) ends[labels[i] + 1]++;
    for (size_t i = 0; i < label_count; i++) ends[i + 1] += ends[i];
    for (size_t i = 0; i < count; i++) triangles[ends[labels[i]]++] = unsorted[i];
    free(unsorted);
    return ends;
}

typedef struct shell_labeller {
    const mesh_part *source;
    welder points;
    /* 1 + the point, or 0 until the vertex is welded. NULL for a small share of the mesh_part. */
    uint32_t *point_of_vertex;
} shell_labeller;

static uint32_t point_at(shell_labeller *l, size_t corner) {
    if (!l->point_of_vertex) return weld(&l->points, part_corner(l->source, corner));
    uint32_t *known = &l->point_of_vertex[l->source->indices[corner]];
    if (*known == 0) *known = 1 + weld(&l->points, part_corner(l->source, corner));
    return *known - 1;
}

/* Gives each triangle the number of its connected shell, and counts each shell's points. Returns how many shells there
 * are, or 0 when memory runs out. */
static uint32_t label_shells(const mesh_part *source, const uint32_t *triangles, uint32_t count, uint32_t *labels,
                             uint32_t *point_counts) {
    dbox bounds = DBOX_EMPTY;
    size_t corners = 3 * (size_t)count, points = MIN(corners, source->vertex_count);
    bool is_most = corners >= source->vertex_count;
    for (size_t i = 0; i < points; i++)
        dbox_grow(&bounds, is_most ? dvec3_from(source->positions + 3 * i)
                                   : part_corner(source, 3 * (size_t)triangles[i / 3] + i % 3));
    shell_labeller l = {.source = source, .point_of_vertex = is_most ? array_zeroed(points, sizeof(uint32_t)) : NULL};
    uint32_t *sets = sets_create(points), *numbers = array_zeroed(points, sizeof *numbers), shells = 0;
    if (welder_create(&bounds, points, &l.points) && sets && numbers && (l.point_of_vertex || !is_most)) {
        for (size_t i = 0; i < count; i++) {
            size_t corner = 3 * (size_t)triangles[i];
            labels[i] = point_at(&l, corner);
            sets_join(sets, labels[i], point_at(&l, corner + 1));
            sets_join(sets, labels[i], point_at(&l, corner + 2));
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t *number = &numbers[sets_find(sets, labels[i])];
            if (*number == 0) *number = ++shells;
            labels[i] = *number - 1;
        }
        for (uint32_t point = 0; point < l.points.count; point++) point_counts[numbers[sets_find(sets, point)] - 1]++;
    }
    welder_free(&l.points);
    free(l.point_of_vertex);
    free(sets);
    free(numbers);
    return shells;
}

/* As label_touching_solids, for one shell. */
static uint32_t label_solids(const mesh_part *source, const uint32_t *triangles, uint32_t count, uint32_t *labels) {
    dvec3 *corners = array_zeroed(3 * (size_t)count, sizeof *corners);
    if (!corners) return 0;
    for (size_t i = 0; i < 3 * (size_t)count; i++)
        corners[i] = part_corner(source, 3 * (size_t)triangles[i / 3] + i % 3);
    uint32_t solids = label_touching_solids(corners, count, labels);
    free(corners);
    return solids;
}

/* Labels the triangles of sorted shells anew. Returns how many labels there are, or 0 when memory runs out. A shell
 * with as many triangles and points as one of its section that stayed whole is taken for a copy of it. */
static uint32_t relabel_by_solid(const mesh_part *source, const shell_list *shells, const uint32_t *point_counts,
                                 uint32_t section, arena *memory, uint32_t *labels) {
    uint32_t total = 0;
    for (uint32_t shell = 0, start = 0; shell < shells->count; start = shells->ends[shell++]) {
        uint32_t count = shells->ends[shell] - start, solids = 1;
        if (count >= LEAST_TOUCHING_TRIANGLES && count <= MOST_TOUCHING_TRIANGLES) {
            const uint32_t key[] = {count, point_counts[shell], section};
            bool *is_whole = arena_memo(memory, MEMO_WHOLE_SHELL, key, sizeof key, sizeof *is_whole);
            if (!is_whole) return 0;
            if (!*is_whole) solids = label_solids(source, shells->triangles + start, count, labels + start);
            if (solids == 0) return 0;
            *is_whole = solids == 1;
        }
        for (uint32_t i = start; i < start + count; i++) labels[i] = total + (solids > 1 ? labels[i] : 0);
        total += solids;
    }
    return total;
}

/* `labels` and `point_counts` are zeroed, and have room for each triangle. */
static bool find_shells(const mesh_part *source, const scene_part *whole, uint32_t *labels, uint32_t *point_counts,
                        arena *memory, shell_list *shells) {
    uint32_t count = whole->triangle_count;
    shells->count = label_shells(source, shells->triangles, count, labels, point_counts);
    if (shells->count > 0) shells->ends = sort_by_label(memory, shells->triangles, labels, count, shells->count);
    uint32_t solids = shells->ends ? relabel_by_solid(source, shells, point_counts, whole->section, memory, labels) : 0;
    if (solids > shells->count) shells->ends = sort_by_label(memory, shells->triangles, labels, count, solids);
    shells->count = solids;
    return solids > 0 && shells->ends;
}

const shell_list *shells_of(const rutile_scene *scene, const scene_part *whole, arena *memory) {
    const mesh_part *source = part_source(scene, whole);
    const uintptr_t key[] = {(uintptr_t)source->indices, whole->triangles[0]};
    shell_list *shells = arena_memo(memory, MEMO_SHELLS, key, sizeof key, sizeof *shells);
    if (!shells || shells->ends) return shells;
    uint32_t count = whole->triangle_count, *labels = array_zeroed(count, sizeof *labels);
    shells->triangles = arena_adopt(memory, array_copy(whole->triangles, count, sizeof *whole->triangles));
    uint32_t *point_counts = array_zeroed(count, sizeof *point_counts);
    bool is_done =
        labels && point_counts && shells->triangles && find_shells(source, whole, labels, point_counts, memory, shells);
    free(labels);
    free(point_counts);
    return is_done ? shells : NULL;
}
