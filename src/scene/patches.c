/* Splits the visible surface of a layout into patches. */
#include "scene/patches.h"

#include <math.h>

#define HORIZONTAL_SLOPE 0.01
#define SLAB_THICKNESS 0.05 /* a box is horizontal if its height over its width is at most this */

enum {
    SMALL_SCENE_TRIANGLES = 50000, /* up to which every triangle is visited */
    MAX_SPLIT_USES = 16,
    SOLID_TRIANGLES = 12, /* the triangle count that a box is given */
    FILL_SAMPLES = 256,
    ALL_QUARTERS = 0xf,
};

surface_patch patch_of_box(const dbox *box) {
    dvec3 size = box->high - box->low;
    return (surface_patch){.bounds = *box, .area = 2 * dvec3_dot(size, size.yzx), .triangles = SOLID_TRIANGLES};
}

static bool has_shadow(const placed_mesh *placed) {
    for (size_t i = 0; i < placed->mesh->parts.count; i++)
        if (placed->opacities[i].is_shadow) return true;
    return false;
}

surface_patch patch_of_mesh(const placed_mesh *placed) {
    surface_patch patch = patch_of_box(&placed->visible_bounds);
    dvec3 size = patch.bounds.high - patch.bounds.low;
    if (size.y <= SLAB_THICKNESS * MIN(size.x, size.z)) patch.horizontal_area = size.x * size.z;
    patch.part = placed->mesh->parts.items;
    patch.is_shadow = patch.horizontal_area > 0 && has_shadow(placed);
    return patch;
}

bool patch_of_triangle(const placed_mesh *placed, size_t part, size_t triangle, surface_patch *patch) {
    dvec3 corners[3];
    patch->part = &placed->mesh->parts.items[part];
    patch->bounds = placed_triangle(patch->part, triangle, &placed->to_world, corners);
    if (!triangle_is_visible(patch->part, placed->opacities[part], triangle, corners)) return false;
    dvec3 normal = dvec3_cross(corners[1] - corners[0], corners[2] - corners[0]);
    bool is_horizontal = fabs(normal.x) + fabs(normal.z) <= HORIZONTAL_SLOPE * fabs(normal.y);
    patch->area = 0.5 * dvec3_length(normal);
    patch->horizontal_area = is_horizontal ? patch->area : 0;
    patch->triangles = 1;
    patch->is_shadow = is_horizontal && placed->opacities[part].is_shadow;
    return true;
}

bool mesh_is_never_split(const scene_layout *layout, const placed_mesh *placed) {
    return mesh_is_exact(placed->mesh) || (layout->triangles > SMALL_SCENE_TRIANGLES && placed->uses > MAX_SPLIT_USES);
}

/* A mask with one bit set: that of the quarter of `size` in which `offset` lies. */
static unsigned quarter_bit(double offset, double size) {
    return size > 0 ? 1u << (unsigned)MIN(MAX(4 * offset / size, 0), 3) : ALL_QUARTERS;
}

/* True if a sample of triangles shows that the mesh contains no distant outlier and no ground plane. The samples must
 * fall in every quarter of its box along each axis and, if the box is low, reach its upper half across most of its
 * width. */
static bool fills_its_box(const placed_mesh *placed) {
    const dbox *box = &placed->visible_bounds;
    dvec3 size = box->high - box->low;
    size_t count = mesh_triangle_count(placed->mesh);
    unsigned filled[3] = {0}, raised = 4 * size.y > MIN(size.x, size.z) ? ALL_QUARTERS : 0;
    for (uint32_t i = 0; i < FILL_SAMPLES && count > FILL_SAMPLES; i++) {
        size_t part = 0, triangle = (size_t)((uint64_t)(i * 0x9e3779b9u) * count >> 32); /* by the golden ratio */
        for (; triangle >= placed->mesh->parts.items[part].triangle_count; part++)
            triangle -= placed->mesh->parts.items[part].triangle_count;
        surface_patch patch;
        if (!patch_of_triangle(placed, part, triangle, &patch)) continue;
        dvec3 offset = dbox_centre(&patch.bounds) - box->low;
        for (int axis = 0; axis < 3; axis++) filled[axis] |= quarter_bit(offset[axis], size[axis]);
        if (patch.horizontal_area == 0 && 2 * offset.y > size.y) raised |= quarter_bit(offset.x, size.x);
        if ((filled[0] & filled[1] & filled[2]) == ALL_QUARTERS && __builtin_popcount(raised) > 2) return true;
    }
    return false;
}

void visit_patches(const scene_layout *layout, const placed_mesh *placed, size_t stride, patch_visitor *visit,
                   void *context) {
    if (dbox_is_empty(&placed->visible_bounds)) return;
    surface_patch patch = patch_of_mesh(placed);
    if (mesh_is_never_split(layout, placed) ||
        (layout->triangles > SMALL_SCENE_TRIANGLES && patch.horizontal_area == 0 && !has_shadow(placed) &&
         fills_its_box(placed))) {
        visit(context, &patch);
        return;
    }
    for (size_t part = 0; part < placed->mesh->parts.count; part++)
        for (size_t i = 0; i < placed->mesh->parts.items[part].triangle_count; i += stride)
            if (patch_of_triangle(placed, part, i, &patch)) visit(context, &patch);
}
