/* The automatic floor: a shadow catcher under the subject. */
#include "scene/defaults.h"
#include "stage/steps.h"

/* The floor's half width, and its distance below the subject, in diagonals of the subject's bounds. */
#define FLOOR_HALF_WIDTH 6.0
#define FLOOR_GAP 1e-4
#define FLOOR_ALBEDO 0.6f /* unless a studio has its own */

/* A camera under the floor that looks up by more than this sine is far under it. */
#define STEEP_RISE 0.25f

/* The floor lies below any ground that the model has. */
static double floor_height(const staging *s) {
    return MIN(s->subject.low.y, s->found_subject.ground.low.y) -
           FLOOR_GAP * dvec3_length(s->subject.high - s->subject.low);
}

camera_level camera_level_of(const staging *s) {
    const camera_data *camera = &s->staged->job.camera;
    bool is_under =
        camera->projection == ORTHOGRAPHIC ? camera->forward.y > 0 : camera->origin.y + s->centre.y < floor_height(s);
    if (s->layout.meshes.count == 0 || !is_under) return CAMERA_ABOVE_FLOOR;
    return camera->forward.y > STEEP_RISE ? CAMERA_FAR_UNDER_FLOOR : CAMERA_UNDER_FLOOR;
}

rutile_status stage_floor(staging *s) {
    s->floor_material = default_material;
    s->floor_material.catcher = true;
    s->floor_material.double_sided = false;
    s->floor_material.specular = 0;
    /* A stone would refract its own shadow, so in the studios for stones the floor transmits the light from below. */
    bool is_transparent = s->studio == RUTILE_SKY_JEWELLER || s->studio == RUTILE_SKY_LIGHTBOX;
    const product_studio *studio = product_studio_of(s->studio);
    float albedo = studio ? studio->floor_albedo : FLOOR_ALBEDO;
    for (int i = 0; i < 3; i++) s->floor_material.base_color[i] = is_transparent ? 1 : albedo;
    if (is_transparent) {
        s->floor_material.transmission = 1;
        s->floor_material.roughness = 0;
    }

    rutile_mesh_desc square = default_mesh;
    square.vertex_count = 4;
    square.triangle_count = 2;
    square.positions = (const float[]){-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1};
    square.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    square.material = (rutile_id)s->scene->materials.count + 1;
    if (!ARRAY_RESERVE(s->floor.parts, 1)) return FAIL_MEMORY(s->error);
    TRY(mesh_part_copy(&square, &s->floor.parts.items[s->floor.parts.count++], s->error));

    dbox bounds = s->subject;
    double half_width = FLOOR_HALF_WIDTH * dvec3_length(bounds.high - bounds.low);
    dvec3 middle = dbox_centre(&bounds);
    middle.y = floor_height(s);
    placed_mesh placed = {&s->floor,
                          (uint32_t)s->layout.mesh_count++,
                          {{half_width, 0, 0}, {0, half_width, 0}, {0, 0, half_width}, middle},
                          .bounds = bounds,
                          .visible_bounds = DBOX_EMPTY};
    s->staged->fades_shadow = true;
    return ARRAY_PUSH(s->layout.meshes, placed) ? RUTILE_OK : FAIL_MEMORY(s->error);
}
