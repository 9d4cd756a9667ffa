/* A room as a sky: floor, wall and ceiling blend into each other, and lights are rectangles on tangent planes. */
#include "base/error.h"
#include "scene/checks.h"
#include "scene/descs.h"
#include "scene/sky/models.h"

#include <stdlib.h>

#define MAX_SLATS 256
#define SOFTBOX_MEAN 0.8f

/* Each texel holds the mean radiance over its area, so a small light keeps its power in a coarse image. Texels are
 * supersampled enough to locate an edge to within this fraction of the light's finest detail. */
#define EDGE_PRECISION (1.0f / 256)
#define MAX_SAMPLES 16384

typedef struct panel {
    rutile_room_light_desc light;
    vec3 centre, right, up;
    vec2 half_width, half_height; /* cosine and sine */
    uint samples;                 /* in each texel */
} panel;

typedef struct room {
    const rutile_room_desc *desc;
    const panel *panels;
    const vec2 *turns; /* of each column's centre */
} room;

static rutile_status check_room(const rutile_room_desc *desc, rutile_error *error) {
    const field_range fields[] = {
        FIELD(desc, floor, 0, MAX_BRIGHTNESS),
        FIELD(desc, wall, 0, MAX_BRIGHTNESS),
        FIELD(desc, ceiling, 0, MAX_BRIGHTNESS),
    };
    TRY(check_fields(fields, COUNT_OF(fields), error));
    TRY(check_range("the room's width", (float)desc->width, 8, RUTILE_MAX_ROOM_WIDTH, error));
    TRY(check_range("light_count", (float)desc->light_count, 0, RUTILE_MAX_ROOM_LIGHTS, error));
    return desc->lights || desc->light_count == 0 ? RUTILE_OK : FAIL(error, RUTILE_BAD_ARGUMENT, "lights is NULL");
}

static rutile_status make_panel(const rutile_room_light_desc *given, uint32_t image_width, panel *made,
                                rutile_error *error) {
    COMPLETE_DESC(room_light, given, light);
    const field_range fields[] = {
        FIELD(&light, azimuth, -MAX_DEGREES, MAX_DEGREES),
        FIELD(&light, elevation, -90, 90),
        FIELD(&light, power, 0, MAX_BRIGHTNESS),
        FIELD(&light, color, 0, MAX_TINT),
        FIELD(&light, width, 0.1f, 179),
        FIELD(&light, height, 0.1f, 179),
        FIELD(&light, soft, 0, 1),
        FIELD(&light, open, 0, 1),
    };
    TRY(check_fields(fields, COUNT_OF(fields), error));
    TRY(check_range("slats", (float)light.slats, 0, MAX_SLATS, error));
    float azimuth = light.azimuth / 360, elevation = light.elevation / 360;
    float detail = k_min(light.width, light.height / (float)MAX(light.slats, 1));
    float details_in_texel = 360 / (float)image_width / detail;
    *made = (panel){
        .light = light,
        .centre = direction_at(azimuth, elevation),
        .right = direction_at(azimuth - 0.25f, 0),
        .up = direction_at(azimuth, elevation + 0.25f),
        .half_width = circle_point(light.width / 720),
        .half_height = circle_point(light.height / 720),
        .samples = (uint)k_clamp(details_in_texel * k_max(details_in_texel, 1) / EDGE_PRECISION, 1, MAX_SAMPLES),
    };
    return RUTILE_OK;
}

static vec3 to_panel_space(const panel *p, vec3 direction) {
    return v3(dot3(direction, p->right), dot3(direction, p->up), dot3(direction, p->centre));
}

/* `margin` is in radians. */
static bool is_near(const panel *p, vec3 direction, float margin) {
    vec3 local = to_panel_space(p, direction);
    return k_abs(local.x) * p->half_width.x - local.z * p->half_width.y < margin &&
           k_abs(local.y) * p->half_height.x - local.z * p->half_height.y < margin;
}

static float faded(float offset, float soft) { return saturate((1 - k_abs(offset)) / k_max(soft, 1e-6f)); }

static float emission_along(const panel *p, vec3 direction) {
    vec3 local = to_panel_space(p, direction);
    if (local.z <= 0) return 0;
    float u = local.x * p->half_width.x / (local.z * p->half_width.y);
    float v = local.y * p->half_height.x / (local.z * p->half_height.y);
    float strip = 0.5f * (v + 1) * (float)p->light.slats;
    if (p->light.slats > 0 && 2 * k_abs(strip - k_floor(strip) - 0.5f) > p->light.open) return 0;
    return faded(u, p->light.soft) * faded(v, p->light.soft);
}

static float emission_in_texel(const panel *p, const float_image *image, uint32_t x, uint32_t y) {
    float sum = 0;
    for (uint i = 0; i < p->samples; i++) sum += emission_along(p, direction_in_texel(image, x, y, i, p->samples));
    return sum / (float)p->samples;
}

static vec3 background(const rutile_room_desc *desc, float height) {
    return height < 0 ? lerp3(color_from(desc->wall), color_from(desc->floor), k_sqrt(-height))
                      : lerp3(color_from(desc->wall), color_from(desc->ceiling), k_pow(height, 0.6f));
}

static void paint_row(const void *subject, const float_image *image, uint32_t y) {
    const room *r = subject;
    float elevation = elevation_at(image, (float)y + 0.5f), texel_angle = 2 * PI / (float)image->width;
    vec2 tilt = circle_point(elevation);
    vec3 behind = background(r->desc, tilt.y);
    for (uint32_t x = 0; x < image->width; x++) texel_set(image, x, y, behind);
    for (const panel *p = r->panels; p < r->panels + r->desc->light_count; p++) {
        float angular_extent = 0.5f * (p->light.width + p->light.height) + 360 / (float)image->width;
        if (k_abs(360 * elevation - p->light.elevation) > angular_extent) continue;
        vec3 radiance = color_from(p->light.color) * p->light.power;
        for (uint32_t x = 0; x < image->width; x++)
            if (is_near(p, direction_of(r->turns[x], tilt), texel_angle))
                texel_set(image, x, y, texel_get(image, x, y) + radiance * emission_in_texel(p, image, x, y));
    }
}

static rutile_status make_panels(const rutile_room_desc *desc, panel *panels, rutile_error *error) {
    for (uint32_t i = 0; i < desc->light_count; i++)
        TRY(error_at(error, make_panel(desc_in_array(desc->lights, i), desc->width, &panels[i], error), "lights[%u]",
                     i));
    return RUTILE_OK;
}

rutile_status room_paint(const rutile_room_desc *desc, uint32_t threads, float_image *image, rutile_error *error) {
    COMPLETE_DESC(room, desc, full);
    TRY(check_room(&full, error));
    panel *panels = array_zeroed(full.light_count, sizeof *panels);
    vec2 *turns = array_zeroed(full.width, sizeof *turns);
    for (uint32_t x = 0; turns && x < full.width; x++)
        turns[x] = turn_in_texel(&(float_image){.width = full.width}, x, 0, 1);
    rutile_status status = panels && turns ? make_panels(&full, panels, error) : FAIL_MEMORY(error);
    if (status == RUTILE_OK)
        status = sky_image_paint(full.width, full.width / 2, paint_row, &(room){&full, panels, turns}, threads, image,
                                 error);
    free(panels);
    free(turns);
    return status;
}

/* The numbers are fitted to the studio light that comes with Blender. */
rutile_status softbox_paint(uint32_t threads, float_image *image, rutile_error *error) {
    static const rutile_room_light_desc lamps[] = {
        {sizeof *lamps, 133.8f, 27.8f, 420, {0.904f, 1.012f, 1.163f}, 4, 4, .soft = 0.18f},
        {sizeof *lamps, -1.1f, 22.7f, 147, {0.719f, 1.087f, 0.970f}, 15.5f, 1.5f, .soft = 0.18f},
        {sizeof *lamps, 21.4f, 4.7f, 386, {0.874f, 1.020f, 1.173f}, 6, 6, .soft = 0.18f},
        {sizeof *lamps, -146.4f, 1.5f, 502, {0.881f, 1.016f, 1.193f}, 5, 5, .soft = 0.18f},
    };
    static const rutile_room_desc softbox = {
        .struct_size = sizeof softbox,
        .width = 1024,
        .floor = {0.103f, 0.131f, 0.135f},
        .wall = {0.020f, 0.025f, 0.026f},
        .ceiling = {0.0012f, 0.0012f, 0.0019f},
        .light_count = COUNT_OF(lamps),
        .lights = lamps,
    };
    TRY(room_paint(&softbox, threads, image, error));
    sky_image_prepare(*image, 0, 0, SOFTBOX_MEAN);
    return RUTILE_OK;
}
