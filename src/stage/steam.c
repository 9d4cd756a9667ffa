/* Packs steam plumes for the kernel, with a majorant grid for each. */
#include "kernel/volume/plume.h"
#include "stage/steps.h"

#include <math.h>

#define EXTINCTION_OF_DENSITY_1 90

/* The plume's Gaussian profile is cut off at this many widths: sqrt(-ln MIN_COLUMN_DENSITY). */
#define COLUMN_RADIUS 2.5

/* Horizontal slices of a plume, each bounded by a vertical column. */
enum { SLICES_IN_A_CELL = 4, SLICES = SLICES_IN_A_CELL * STEAM_CELLS };

/* The limit on the optical depth across a plume, which bounds the number of tracking steps along a ray. */
#define MAX_OPTICAL_DEPTH 1e4

static float turns_of(double radians) { return (float)(radians / (2 * M_PI) - floor(radians / (2 * M_PI))); }

static steam_data plume_from(const staging *s, const rutile_steam_desc *desc) {
    const rutile_plume_look *look = &desc->look;
    const float *x = look->sway[0], *z = look->sway[1];
    double time = (double)desc->time + s->scene->seconds;
    return (steam_data){
        .source = to_vec4(dvec3_of(desc->source) - s->centre),
        .albedo = with_w(vec3_from(desc->albedo), desc->anisotropy),
        .drift = v4(look->drift[0][0], look->drift[1][0], look->drift[0][1], look->drift[1][1]),
        .sway_angle = v4(x[0] / (2 * PI), z[0] / (2 * PI), turns_of(-x[1] * time), turns_of(-z[1] * time)),
        .sway_size = v4(x[2] * x[4], z[2] * z[4], x[2] * x[3], z[2] * z[3]),
        .fade = with_w(vec3_from(look->fade), 0),
        .grain = v4(look->grain[0], look->grain[1], look->grain[0], 0),
        .flow = v4((float)(look->lift * time * look->grain[1]), (float)(look->churn * time),
                   (float)(look->warp[1] * time), look->warp[0]),
        .width = v2(look->spread[0], look->spread[1]) * desc->radius,
        .threshold = v2(look->threshold[0], look->threshold[1]),
        .extinction = EXTINCTION_OF_DENSITY_1 * desc->density,
        .ambient = desc->ambient,
    };
}

/* Bounds for one slice: the centre line stays within `max_offset` of `middle`, and `width` and `fade` are maxima. */
typedef struct column_slice {
    vec2 middle, max_offset;
    float width, fade;
} column_slice;

static column_slice slice_between(const scene_view *scene, float bottom, float top) {
    vec4 drift = abs4(STEAM(0).drift), size = abs4(STEAM(0).sway_size);
    vec2 steepest =
        2 * drift.xy * top + drift.zw + size.xy + (size.xy * top + size.zw) * abs4(STEAM(0).sway_angle).xy * (2 * PI);
    return (column_slice){column_middle(scene, 0, 0.5f * (bottom + top)), steepest * (0.5f * (top - bottom)),
                          column_width(scene, 0, top), column_fade(scene, 0, top, bottom)};
}

/* The plume's bounds, relative to its source. */
static dbox box_of(const scene_view *scene, const rutile_steam_desc *desc) {
    dbox box = DBOX_EMPTY;
    float height = STEAM(0).fade.z;
    for (int i = 0; i < SLICES; i++) {
        column_slice slice = slice_between(scene, height * (float)i / SLICES, height * (float)(i + 1) / SLICES);
        vec2 half_extent = slice.max_offset + slice.width * (float)COLUMN_RADIUS;
        dbox_grow(&box, (dvec3){slice.middle.x - half_extent.x, 0, slice.middle.y - half_extent.y});
        dbox_grow(&box, (dvec3){slice.middle.x + half_extent.x, height, slice.middle.y + half_extent.y});
    }
    bool is_limited = false;
    for (int axis = 0; axis < 3; axis++) is_limited |= desc->box_lo[axis] != 0 || desc->box_hi[axis] != 0;
    for (int axis = 0; axis < 3 && is_limited; axis++) {
        box.low[axis] = MAX(box.low[axis], desc->box_lo[axis] - desc->source[axis]);
        box.high[axis] = MIN(box.high[axis], desc->box_hi[axis] - desc->source[axis]);
    }
    return box;
}

static void compute_majorants(const scene_view *scene, float *bounds) {
    vec3 low = STEAM(0).low.xyz, size = STEAM(0).cell.xyz;
    for (int i = 0; i < SLICES; i++) {
        float bottom = low.y + size.y * (float)i / SLICES_IN_A_CELL;
        column_slice slice = slice_between(scene, bottom, bottom + size.y / SLICES_IN_A_CELL);
        for (uint z = 0; z < STEAM_CELLS; z++) {
            for (uint x = 0; x < STEAM_CELLS; x++) {
                vec2 offset = low.xz + size.xz * (v2((float)x, (float)z) + 0.5f) - slice.middle;
                vec2 gap =
                    max4(abs4(offset.xyxy) - (0.5f * size.xz + slice.max_offset).xyxy, splat4(0)).xy / slice.width;
                float column = k_exp(-dot2(gap, gap)) * slice.fade * 1.001f;
                float *bound = &bounds[(z * STEAM_CELLS + (uint)i / SLICES_IN_A_CELL) * STEAM_CELLS + x];
                if (i % SLICES_IN_A_CELL == 0) *bound = 0;
                if (column >= MIN_COLUMN_DENSITY) *bound = k_max(*bound, column * STEAM(0).extinction);
            }
        }
    }
}

static rutile_status add_plume(staging *s, const rutile_steam_desc *desc) {
    enum { CELLS = STEAM_CELLS * STEAM_CELLS * STEAM_CELLS };
    staged_scene *staged = s->staged;
    steam_data plume = plume_from(s, desc);
    const scene_view alone = {.steams = &plume};
    dbox box = box_of(&alone, desc);
    plume.low = to_vec4(box.low);
    plume.cell = to_vec4((box.high - box.low) / (double)STEAM_CELLS);
    if (!(smallest(plume.cell.xyz) > 1e-15f)) {
        warnings_add(&staged->warnings, "a plume of steam lies outside its box, and is left out");
        return RUTILE_OK;
    }
    plume.extinction = (float)MIN(plume.extinction, MAX_OPTICAL_DEPTH / dvec3_length(box.high - box.low));
    plume.first_majorant = (uint)staged->steam_majorants.count;
    if (!ARRAY_RESERVE(staged->steam_majorants, CELLS) || !ARRAY_PUSH(staged->steams, plume))
        return FAIL_MEMORY(s->error);
    compute_majorants(&alone, staged->steam_majorants.items + plume.first_majorant);
    staged->steam_majorants.count += CELLS;
    staged->job.steam_count++;
    staged->job.features |= FEATURE_STEAM | FEATURE_SCATTERING;
    s->typical_light += desc->ambient;
    return RUTILE_OK;
}

rutile_status stage_steam(staging *s) {
    for (size_t i = 0; i < s->scene->steams.count; i++) TRY(add_plume(s, &s->scene->steams.items[i]));
    return RUTILE_OK;
}
