#include "stage/tool_marks.h"

#include "kernel/math/vector.h"

#include <math.h>

#define SHEET_THICKNESS 0.05 /* a piece is a sheet if it is thinner than this share of its length */
#define CLEARLY_LESS 0.95    /* so that rounding does not choose between equal extents */

static const struct marks {
    dvec3 cells;   /* noise cells per length of the piece: along the strokes, in depth, and across the strokes */
    dvec3 degrees; /* turns the noise's lattice away from the piece's flat faces */
    float relief, roughness;
} marks_by_kind[] = {
    [RUTILE_MARKS_BRUSHED] = {{4, 14, 220}, {0, 0, 0}, 0.3f, 0.15f},
    [RUTILE_MARKS_HAMMERED] = {{18, 18, 18}, {31, 37, 23}, 0.3f, 0},
    [RUTILE_MARKS_SANDBLASTED] = {{180, 180, 180}, {31, 37, 23}, 0.3f, 0},
};

/* A piece is measured along its own axes, so its marks stay the same as it moves and turns. */
typedef struct piece {
    dvec3 axes[3], centre; /* in the world */
    dvec3 extents;
    double length;
} piece;

static piece piece_of(const placed_mesh *placed, const mesh_part *part) {
    dbox box = mesh_is_exact(placed->mesh) ? shape_bounds(placed->mesh->shape) : DBOX_EMPTY;
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) dbox_grow(&box, part_corner(part, i));
    if (dbox_is_empty(&box)) return (piece){0};
    const affine *m = &placed->to_world;
    piece found = {.axes = {m->x, m->y, m->z}, .centre = affine_point(m, dbox_centre(&box))};
    for (int axis = 0; axis < 3; axis++) {
        found.extents[axis] = (box.high[axis] - box.low[axis]) * dvec3_length(found.axes[axis]);
        found.axes[axis] = dvec3_unit(found.axes[axis]);
        found.length = fmax(found.length, found.extents[axis]);
    }
    return found;
}

static piece largest_piece(const staging *s, uint32_t material) {
    piece largest = {0};
    for (size_t i = 0; i < s->layout.meshes.count; i++) {
        const placed_mesh *placed = &s->layout.meshes.items[i];
        for (size_t j = 0; j < placed->mesh->parts.count; j++) {
            if (placed->mesh->parts.items[j].material != material) continue;
            piece own = piece_of(placed, &placed->mesh->parts.items[j]);
            if (largest.length < CLEARLY_LESS * own.length) largest = own;
        }
    }
    return largest;
}

/* Strokes run around the piece's shortest axis, as they run around a ring. On a sheet they run along its length. */
static affine stroke_axes(const piece *p) {
    int order[3] = {0, 2, 1}; /* is sorted from the longest extent to the shortest */
    for (int step = 0; step < 3; step++) {
        int *pair = order + step % 2, first = pair[0];
        if (p->extents[first] < CLEARLY_LESS * p->extents[pair[1]]) pair[0] = pair[1], pair[1] = first;
    }
    bool is_sheet = p->extents[order[2]] < SHEET_THICKNESS * p->length;
    return (affine){p->axes[order[0]], p->axes[order[is_sheet ? 2 : 1]], p->axes[order[is_sheet ? 1 : 2]], p->centre};
}

/* One row of the transform from render space to noise space. */
static vec4 row_from(const staging *s, const piece *p, dvec3 axis, double cells) {
    dvec3 row = axis * (cells / p->length);
    return with_w(to_vec4(row).xyz, (float)dvec3_dot(row, s->centre - p->centre));
}

bool add_tool_marks(staging *s, const rutile_material_desc *m, material_data *data) {
    if (m->tool_marks == RUTILE_MARKS_NONE) return true;
    uint32_t material = (uint32_t)s->staged->materials.count;
    if (material >= first_wall_material(s)) material = s->walls.items[material - first_wall_material(s)].original;
    piece p = largest_piece(s, material);
    if (p.length == 0) return true;
    const struct marks *marks = &marks_by_kind[m->tool_marks];
    affine strokes = stroke_axes(&p), turn = affine_from_degrees(marks->degrees);
    affine lattice = affine_compose(&strokes, &turn);
    noise_layer_data layer = {
        .x = row_from(s, &p, lattice.x, marks->cells.x),
        .y = row_from(s, &p, lattice.y, marks->cells.y),
        .z = row_from(s, &p, lattice.z, marks->cells.z),
        .roughness = marks->roughness,
        .relief = marks->relief,
        .cell_size = (float)(p.length / marks->cells.z),
        .kind = RUTILE_NOISE_VALUE,
    };
    data->noise_layer_count++;
    data->features |= FEATURE_DECOR;
    return ARRAY_PUSH(s->staged->noise_layers, layer);
}
