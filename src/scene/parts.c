/* Finds a scene's parts, names them, and tells which are equal. */
#include "scene/parts.h"

#include "base/disjoint_sets.h"
#include "base/error.h"
#include "scene/layout.h"
#include "scene/material.h"
#include "scene/weld.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AREA_TOLERANCE 0.005 /* between equal parts; text formats round their coordinates */

typedef struct part_finder {
    const rutile_scene *scene;
    part_list *parts;
    rutile_id node;
    const scene_mesh *mesh;
    const affine *to_world;
    bool is_only_mesh;
} part_finder;

/* ---- Equal parts ---- */

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_shapes(const void *first, const void *second) {
    const scene_part *a = *(scene_part *const *)first, *b = *(scene_part *const *)second;
    return COMPARE(a->material, b->material) ?: COMPARE(a->role, b->role)
           ?: COMPARE(a->triangle_count, b->triangle_count) ?: COMPARE(a->area, b->area);
}

static bool are_equal(const scene_part *smaller, const scene_part *larger) {
    return smaller->material == larger->material && smaller->role == larger->role &&
           smaller->triangle_count == larger->triangle_count && smaller->area > 0 &&
           larger->area <= smaller->area * (1 + AREA_TOLERANCE);
}

/* Sets `first_equal`, as an index into these parts. */
static bool find_equals(scene_part *parts, size_t count) {
    scene_part **sorted = array_zeroed(count, sizeof(scene_part *));
    if (!sorted) return false;
    for (size_t i = 0; i < count; i++) sorted[i] = &parts[i];
    qsort(sorted, count, sizeof(scene_part *), compare_shapes);
    for (size_t start = 0, end; start < count; start = end) {
        const scene_part *first = sorted[start];
        for (end = start + 1; end < count && are_equal(sorted[start], sorted[end]); end++)
            first = MIN(first, sorted[end]);
        for (size_t i = start; i < end; i++) sorted[i]->first_equal = (size_t)(first - parts);
    }
    free(sorted);
    return true;
}

/* ---- Names ---- */

static const char *numbered(arena *memory, const char *name, char separator, size_t number) {
    char *text;
    return name && asprintf(&text, "%s%c%zu", name, separator, number) >= 0 ? arena_adopt(memory, text) : NULL;
}

/* The second use of a name gives "NAME#2". */
static const char *unique_name(arena *memory, const char *name) {
    size_t *uses = name ? arena_memo(memory, 0, name, strlen(name), sizeof *uses) : NULL;
    if (!uses) return NULL;
    return ++*uses == 1 ? name : unique_name(memory, numbered(memory, name, '#', *uses));
}

static const char *name_of_node(const part_finder *f) {
    const char *own = f->scene->nodes.items[f->node].name;
    if (own && *own) return own;
    if (f->mesh->is_soup) return "shell";
    return f->mesh->name && *f->mesh->name ? f->mesh->name : numbered(&f->parts->memory, "node", '_', f->node);
}

/* Shells are "WHOLE.KIND", or "WHOLE.KIND.COPY" where several are equal. Both count from 1 in the file's order. */
static bool name_shells(arena *memory, scene_part *shells, size_t count, const char *whole) {
    struct {
        size_t copies, named;
    } *kinds = arena_allocate(memory, count, sizeof *kinds);
    if (!kinds || !find_equals(shells, count)) return false;
    for (size_t i = 0; i < count; i++) kinds[shells[i].first_equal].copies++;
    for (size_t i = 0, kind_count = 0; i < count; i++) {
        size_t first = shells[i].first_equal;
        const char *kind =
            first == i ? unique_name(memory, numbered(memory, whole, '.', ++kind_count)) : shells[first].kind_name;
        shells[i].kind_name = kind;
        shells[i].name =
            kinds[first].copies == 1 ? kind : unique_name(memory, numbered(memory, kind, '.', ++kinds[first].named));
        if (!shells[i].name) return false;
    }
    return true;
}

/* ---- Dividing triangles ---- */

/* Sorts triangles by their labels, keeping their order otherwise. Gives the end of each label's run, or NULL. */
static uint32_t *sort_by_label(arena *memory, uint32_t *triangles, const uint32_t *labels, uint32_t count,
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

/* Gives each triangle the number of its connected shell. Returns how many there are, or 0 when memory runs out. */
static uint32_t label_shells(const mesh_part *source, const uint32_t *triangles, uint32_t count, uint32_t *labels) {
    dbox bounds = DBOX_EMPTY;
    size_t corners = 3 * (size_t)count, points = MIN(corners, source->vertex_count);
    for (size_t i = 0; i < corners; i++) dbox_grow(&bounds, part_corner(source, 3 * (size_t)triangles[i / 3] + i % 3));
    welder w;
    uint32_t *sets = sets_create(points), *numbers = array_zeroed(points, sizeof *numbers), shells = 0;
    if (welder_create(&bounds, points, &w) && sets && numbers) {
        for (size_t i = 0; i < corners; i++) {
            uint32_t point = weld(&w, part_corner(source, 3 * (size_t)triangles[i / 3] + i % 3));
            if (i % 3 == 0)
                labels[i / 3] = point;
            else
                sets_join(sets, labels[i / 3], point);
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t *number = &numbers[sets_find(sets, labels[i])];
            if (*number == 0) *number = ++shells;
            labels[i] = *number - 1;
        }
    }
    welder_free(&w);
    free(sets);
    free(numbers);
    return shells;
}

static bool add_part(const part_finder *f, uint32_t slot, const char *whole, const uint32_t *triangles,
                     uint32_t count) {
    const mesh_part *source = &f->mesh->parts.items[slot];
    scene_part part = {.whole_name = whole,
                       .node = f->node,
                       .material = source->material,
                       .slot = slot,
                       .triangle_count = count,
                       .triangles = triangles,
                       .bounds = DBOX_EMPTY};
    for (size_t i = 0; i < count; i++) {
        dvec3 corners[3];
        dbox box = placed_triangle(source, triangles[i], f->to_world, corners);
        dbox_join(&part.bounds, &box);
        part.area += dvec3_length(dvec3_cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
    }
    return ARRAY_PUSH(f->parts->all, part);
}

/* Adds triangles that the file gives one name. They are divided into shells if the file has no other division, or
 * if they are stones, which exporters often merge. */
static bool add_whole(const part_finder *f, uint32_t slot, const char *name, uint32_t *triangles, uint32_t count) {
    const mesh_part *source = &f->mesh->parts.items[slot];
    arena *memory = &f->parts->memory;
    bool is_undivided =
        (f->mesh->is_soup || f->is_only_mesh) && f->mesh->parts.count == 1 && count == source->triangle_count;
    uint32_t shells = 1, *ends = &count;
    if (count > 0 && (is_undivided || material_is_clear(scene_material(f->scene, source->material)))) {
        uint32_t *labels = array_zeroed(count, sizeof *labels);
        shells = labels ? label_shells(source, triangles, count, labels) : 0;
        ends = shells > 0 ? sort_by_label(memory, triangles, labels, count, shells) : NULL;
        free(labels);
    }
    if (!name || !ends) return false;
    for (uint32_t i = 0, start = 0; i < shells; start = ends[i++])
        if (!add_part(f, slot, name, triangles + start, ends[i] - start)) return false;
    scene_part *added = &f->parts->all.items[f->parts->all.count - shells];
    if (shells > 1) return name_shells(memory, added, shells, name);
    added->name = added->kind_name = unique_name(memory, name);
    return added->name;
}

static bool add_slot(const part_finder *f, uint32_t slot) {
    const mesh_part *source = &f->mesh->parts.items[slot];
    const name_list *groups = &f->mesh->group_names;
    uint32_t count = source->triangle_count;
    uint32_t *triangles = arena_allocate(&f->parts->memory, MAX(count, 1), sizeof *triangles);
    if (!triangles) return false;
    for (uint32_t i = 0; i < count; i++) triangles[i] = i;
    if (!source->groups) return add_whole(f, slot, name_of_node(f), triangles, count);
    const uint32_t *ends = sort_by_label(&f->parts->memory, triangles, source->groups, count, groups->count);
    for (uint32_t i = 0, start = 0; ends && i < groups->count; start = ends[i++]) {
        const char *name = *groups->items[i] ? groups->items[i] : name_of_node(f);
        if (ends[i] > start && !add_whole(f, slot, name, triangles + start, ends[i] - start)) return false;
    }
    return ends;
}

rutile_status parts_find(const rutile_scene *scene, part_list *parts, rutile_error *error) {
    *parts = (part_list){0};
    scene_layout layout;
    TRY(layout_create(scene, &layout, error));
    bool is_done = true;
    for (size_t i = 0; is_done && i < layout.meshes.count; i++) {
        const placed_mesh *placed = &layout.meshes.items[i];
        const scene_mesh *mesh = &scene->meshes.items[scene->nodes.items[placed->node].mesh];
        part_finder finder = {scene, parts, placed->node, mesh, &placed->to_world, layout.meshes.count == 1};
        for (uint32_t slot = 0; is_done && slot < mesh->parts.count; slot++) is_done = add_slot(&finder, slot);
        if (is_done && mesh_is_exact(mesh)) parts->all.items[parts->all.count - 1].bounds = placed->bounds;
    }
    layout_free(&layout);
    if (is_done) parts_give_roles(scene, parts);
    return is_done && find_equals(parts->all.items, parts->all.count) ? RUTILE_OK : FAIL_MEMORY(error);
}

void parts_free(part_list *parts) {
    free(parts->all.items);
    arena_free(&parts->memory);
}
