/* Names a scene's parts, and tells which are equal. */
#include "scene/part_steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AREA_TOLERANCE 0.005 /* between equal parts; text formats round their coordinates */

/* ---- Equal parts ---- */

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_shapes(const void *first, const void *second) {
    const scene_part *a = *(scene_part *const *)first, *b = *(scene_part *const *)second;
    return COMPARE(a->section, b->section) ?: COMPARE(a->material, b->material) ?: COMPARE(a->role, b->role)
           ?: COMPARE(a->total_triangles, b->total_triangles) ?: COMPARE(a->area, b->area);
}

static bool are_equal(const scene_part *smaller, const scene_part *larger) {
    return smaller->section == larger->section && smaller->material == larger->material &&
           smaller->role == larger->role && smaller->total_triangles == larger->total_triangles && smaller->area > 0 &&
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

const char *numbered_name(arena *memory, const char *name, char separator, size_t number) {
    char *text;
    return name && asprintf(&text, "%s%c%zu", name, separator, number) >= 0 ? arena_adopt(memory, text) : NULL;
}

/* The second use of a name gives "NAME#2". */
static const char *unique_name(arena *memory, const char *name) {
    size_t *uses = name ? arena_memo(memory, MEMO_PART_NAME, name, strlen(name), sizeof *uses) : NULL;
    if (!uses) return NULL;
    return ++*uses == 1 ? name : unique_name(memory, numbered_name(memory, name, '#', *uses));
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
            first == i ? unique_name(memory, numbered_name(memory, whole, '.', ++kind_count)) : shells[first].kind_name;
        shells[i].kind_name = kind;
        shells[i].name = kinds[first].copies == 1
                             ? kind
                             : unique_name(memory, numbered_name(memory, kind, '.', ++kinds[first].named));
        if (!shells[i].name) return false;
    }
    return true;
}

static void number_singles(part_list *parts) {
    scene_part *all = parts->all.items;
    for (size_t i = 0, count = 0; i < parts->all.count; i++)
        all[i].single = all[i].first_piece == i ? (uint32_t)count++ : all[all[i].first_piece].single;
}

bool parts_give_names(part_list *parts) {
    number_singles(parts);
    for (size_t start = 0, end; start < parts->all.count; start = end) {
        scene_part *first = &parts->all.items[start];
        end = end_of_whole(parts, start);
        if (end - start > 1 && !name_shells(&parts->memory, first, end - start, first->whole_name)) return false;
        if (end - start == 1) first->name = first->kind_name = unique_name(&parts->memory, first->whole_name);
        if (!first->name) return false;
    }
    return find_equals(parts->all.items, parts->all.count);
}
