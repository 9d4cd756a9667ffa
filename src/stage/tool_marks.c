#include "stage/tool_marks.h"

#include "kernel/math/vector.h"

#include <math.h>

#define SHEET_THICKNESS 0.05 /* a piece is a sheet if it is thinner than this share of its length */
#define CLEARLY_LESS 0.95    /* so that rounding does not choose between equal extents */

#define TURNED \
    { 31, 37, 23 }

/* Late wood has this colour, times that of early wood, and takes this share of the surface's colour. */
#define LATE_WOOD v3(0.3f, 0.2f, 0.13f)
#define LATE_WOOD_SHARE 0.185f
#define WHOLE_BOARDS_SEED 48u /* with it no board ends within the piece, and all are of a middle shade */

enum { MAX_MARK_LAYERS = 3 };

static const struct marks {
    dvec3 cells;   /* noise cells per length of the piece: along the strokes, in depth, and across the strokes */
    dvec3 degrees; /* turns the noise's lattice away from the piece's flat faces */
    rutile_noise_kind kind;
    float relief, roughness, color;
} marks_by_kind[][MAX_MARK_LAYERS] = {
    [RUTILE_MARKS_BRUSHED] = {{{4, 14, 220}, {0, 0, 0}, RUTILE_NOISE_VALUE, 0.3f, 0.15f, 0}},
    [RUTILE_MARKS_HAMMERED] = {{{18, 18, 18}, TURNED, RUTILE_NOISE_VALUE, 0.3f, 0, 0}},
    [RUTILE_MARKS_SANDBLASTED] = {{{180, 180, 180}, TURNED, RUTILE_NOISE_VALUE, 0.3f, 0, 0}},
    [RUTILE_MARKS_GRAINED] = {{{300, 300, 300}, TURNED, RUTILE_NOISE_VALUE, 0.12f, 0.05f, 0.03f}},
    [RUTILE_MARKS_FIBROUS] = {{{220, 220, 220}, TURNED, RUTILE_NOISE_FBM, 0.15f, 0, 0.3f},
                              {{14, 14, 14}, TURNED, RUTILE_NOISE_FBM, 0, 0, 0.15f}},
    /* Threads along each axis, so that two of them cross on any face. */
    [RUTILE_MARKS_WOVEN] = {{{30, 260, 260}, {0, 0, 0}, RUTILE_NOISE_VALUE, 0.2f, 0, 0.25f},
                            {{260, 30, 260}, {0, 0, 0}, RUTILE_NOISE_VALUE, 0.2f, 0, 0.25f},
                            {{260, 260, 30}, {0, 0, 0}, RUTILE_NOISE_VALUE, 0.2f, 0, 0.25f}},
    [RUTILE_MARKS_PEBBLED] = {{{140, 140, 140}, TURNED, RUTILE_NOISE_CRINKLE, 0.45f, 0.1f, 0.25f},
                              {{9, 9, 9}, TURNED, RUTILE_NOISE_FBM, 0.02f, 0.15f, 0.2f}},
    [RUTILE_MARKS_WOOD] = {{{3, 3, 3}, {0, 0, 0}, RUTILE_NOISE_PLANK_WOOD, 0, 0.5f, 1},
                           {{8, 200, 200}, {0, 0, 0}, RUTILE_NOISE_FIBRE, 0.15f, 0.3f, 0.35f}},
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

static noise_layer_data layer_from(const staging *s, const piece *p, const struct marks *marks) {
    affine strokes = stroke_axes(p), turn = affine_from_degrees(marks->degrees);
    affine lattice = affine_compose(&strokes, &turn);
    return (noise_layer_data){
        .x = row_from(s, p, lattice.x, marks->cells.x),
        .y = row_from(s, p, lattice.y, marks->cells.y),
        .z = row_from(s, p, lattice.z, marks->cells.z),
        .color = marks->color,
        .roughness = marks->roughness,
        .relief = marks->relief,
        .cell_size = (float)(p->length / fmax(marks->cells.y, marks->cells.z)),
        .kind = marks->kind,
    };
}

/* Boards without joints, each longer than the piece. The early wood is lightened, so that the mean stays the base
 * colour. */
static void make_wood(noise_layer_data *layer, material_data *data) {
    vec3 early = min3(data->base_color.xyz / (1 - LATE_WOOD_SHARE * (1 - LATE_WOOD)), splat3(1));
    data->base_color.xyz = early;
    layer->tint.xyz = early * LATE_WOOD;
    layer->extent = 12;
    layer->seed = WHOLE_BOARDS_SEED;
}

bool add_tool_marks(staging *s, const rutile_material_desc *m, material_data *data) {
    if (m->tool_marks == RUTILE_MARKS_NONE) return true;
    uint32_t material = (uint32_t)s->staged->materials.count;
    if (material >= first_wall_material(s)) material = s->walls.items[material - first_wall_material(s)].original;
    piece p = largest_piece(s, material);
    if (p.length == 0) return true;
    const struct marks *marks = marks_by_kind[m->tool_marks];
    for (uint i = 0; i < MAX_MARK_LAYERS && marks[i].kind != RUTILE_NOISE_NONE; i++) {
        noise_layer_data layer = layer_from(s, &p, &marks[i]);
        layer.seed = i;
        if (layer.kind == RUTILE_NOISE_PLANK_WOOD) make_wood(&layer, data);
        if (!ARRAY_PUSH(s->staged->noise_layers, layer)) return false;
        data->noise_layer_count++;
    }
    data->features |= FEATURE_DECOR;
    return true;
}
