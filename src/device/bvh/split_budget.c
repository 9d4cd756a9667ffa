/* Gives each triangle a split budget by how badly its box fits, within a total for the scene. */
#include "device/bvh/split_budget.h"

#include "base/parallel.h"
#include "device/bvh/leaf_triangle.h"
#include "device/bvh/span.h"

#include <math.h>
#include <stdlib.h>

enum {
    SAMPLE_SIZE = 64,
    /* The total budget is one split per TRIANGLES_PER_SPLIT triangles, plus FREE_SPLITS. */
    TRIANGLES_PER_SPLIT = 32,
    FREE_SPLITS = 131072,
};

/* A triangle is worth splitting once its box has this many times the ideal area. */
#define TOLERATED_WASTE 16.0f

typedef struct budget_pass {
    const staged_scene *staged;
    uint8_t *budgets;
    uint32_t threads;
    triangle_range mesh;
    float typical_area;
} budget_pass;

static bool is_opaque(const staged_scene *staged, uint32_t triangle) {
    const part_data *part = &staged->parts.items[staged->triangles.items[triangle].w];
    return !(part->filters & (FILTER_ALPHA | FILTER_TRANSPARENT));
}

/* Roughly the half area of a box that the triangle would fill well. */
static float ideal_area(const leaf_triangle *t) { return dot3(abs3(exact_cross(t->b - t->a, t->c - t->a)), splat3(1)); }

/* Approximates the geometric mean over a sample of triangles by averaging float bits, which are close to logarithms. */
static float typical_area(const staged_scene *staged, triangle_range mesh) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < SAMPLE_SIZE; i++) {
        leaf_triangle t = leaf_triangle_of(staged, mesh.first + sampled_index(i, mesh.count));
        sum += float_bits(ideal_area(&t));
    }
    return bits_float((uint32_t)(sum / SAMPLE_SIZE));
}

static void budget_slice(void *context, size_t slice) {
    const budget_pass *a = context;
    uint32_t end = a->mesh.first + slice_start(a->mesh.count, slice + 1);
    for (uint32_t i = a->mesh.first + slice_start(a->mesh.count, slice); i < end; i++) {
        leaf_triangle t = leaf_triangle_of(a->staged, i);
        float waste = box_half_area(triangle_box(&t)) / k_min(ideal_area(&t), a->typical_area);
        if (waste >= TOLERATED_WASTE && is_opaque(a->staged, i))
            a->budgets[i] = (uint8_t)k_min(sqrtf(waste), UINT8_MAX);
    }
}

static void budget_mesh(void *context, size_t mesh) {
    budget_pass a = *(const budget_pass *)context;
    a.mesh = a.staged->meshes.items[mesh];
    if (a.mesh.count == 0) return;
    a.typical_area = typical_area(a.staged, a.mesh);
    parallel_for(thread_share(a.threads, a.mesh.count, a.staged->triangles.count), slice_count(a.mesh.count),
                 budget_slice, &a);
}

/* Subtracts the same number from every budget until the total fits, which keeps the splits for the triangles that need
 * them most. */
static void fit_to_total(uint8_t *budgets, size_t count) {
    size_t budget = MIN(count / TRIANGLES_PER_SPLIT + FREE_SPLITS, RUTILE_MAX_TRIANGLES - count);
    size_t triangles_with[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < count; i++)
        if (budgets[i] > 0) triangles_with[budgets[i]]++;
    int reduction = UINT8_MAX;
    for (size_t above = 0, total = 0; reduction > 0; reduction--) {
        above += triangles_with[reduction];
        total += above;
        if (total > budget) break;
    }
    for (size_t i = 0; reduction > 0 && i < count; i++) budgets[i] = (uint8_t)MAX(budgets[i] - reduction, 0);
}

uint8_t *split_budgets(const staged_scene *staged, uint32_t threads) {
    uint8_t *budgets = array_zeroed(staged->triangles.count, sizeof *budgets);
    if (!budgets) return NULL;
    parallel_for(threads, staged->meshes.count, budget_mesh,
                 &(budget_pass){.staged = staged, .budgets = budgets, .threads = threads});
    fit_to_total(budgets, staged->triangles.count);
    return budgets;
}
