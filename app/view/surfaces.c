#include "view/surfaces.h"

#include "base/array.h"
#include "view/refusal.h"

#include <png.h>
#include <stdlib.h>

bool surfaces_are_due(const viewer *v) {
    return v->scene && (v->view_options.wants_surfaces || v->wants_pick) && v->surfaces.made_for != v->requested.trace;
}

/* A pixel's red, green and blue are the bytes of 1 + its part's index, the lowest first. */
static payload encode(const rutile_surface_map *map) {
    png_image image = {.version = PNG_IMAGE_VERSION, .format = PNG_FORMAT_RGB, .flags = PNG_IMAGE_FLAG_FAST};
    const rutile_id *parts = rutile_surface_map_parts(map, &image.width, &image.height);
    size_t count = (size_t)image.width * image.height;
    uint8_t *rgb = allocated(array_zeroed(count, 3));
    for (size_t i = 0; i < 3 * count; i++) rgb[i] = (uint8_t)((parts[i / 3] + 1) >> 8 * (i % 3));
    payload png = {.size = PNG_IMAGE_PNG_SIZE_MAX(image)};
    png.bytes = allocated(malloc(png.size));
    allocated(png_image_write_to_memory(&image, png.bytes, &png.size, false, rgb, 0, NULL) ? rgb : NULL);
    free(rgb);
    return png;
}

void surfaces_make(viewer *v, rutile_session *session, const rutile_render_desc *desc) {
    uint64_t revision = v->requested.trace;
    json_t *shot = v->shared_picture ? describe_shot(rutile_picture_shot(v->shared_picture->picture)) : NULL;
    mutex_unlock(&v->lock);
    rutile_surface_map *map;
    rutile_session_map_surfaces(session, desc, &map, NULL); /* the picture has failed likewise, and shows the error */
    payload png = map ? encode(map) : (payload){0};
    mutex_lock(&v->lock);
    png.serial = map ? revision : 0;
    png.about = shot;
    payload_replace(&v->surfaces.png, png);
    rutile_surface_map_destroy(v->surfaces.map);
    v->surfaces.map = map;
    v->surfaces.made_for = revision;
    v->wants_pick &= revision != v->requested.trace;
    viewer_notify(v);
}

static uint32_t pixel_at(double share, uint32_t count) {
    return share * count < count - 1 ? (uint32_t)(share * count) : count - 1;
}

static json_t *describe(const rutile_survey *survey, const rutile_surface *surface) {
    const rutile_single_part *part = &survey->parts[surface->part];
    const float *n = surface->normal;
    return json_pack("{s:I, s:o, s:o, s:o, s:[fff], s:f}", "part", (json_int_t)surface->part, "object",
                     json_text(part->name), "material",
                     json_text(part->shown == RUTILE_NONE ? "" : survey->materials[part->shown].name), "point",
                     json_numbers(surface->point, 3), "normal", (double)n[0], (double)n[1], (double)n[2], "depth",
                     (double)surface->depth);
}

rutile_status surfaces_pick(viewer *v, double x, double y, json_t **reply, rutile_error *error) {
    if (!v->scene) return RUTILE_OK;
    if (v->surfaces.made_for != v->requested.trace) {
        if (v->long_task != TASK_NONE) return REFUSE(error, "nothing can be picked until the render ends");
        v->wants_pick = true;
        condition_broadcast(&v->changed);
        *reply = json_pack("{s:b}", "is_pending", true);
        return RUTILE_OK;
    }
    if (!v->surfaces.map || !v->parts.survey) return RUTILE_OK;
    uint32_t width, height;
    rutile_surface_map_parts(v->surfaces.map, &width, &height);
    rutile_surface surface = {.struct_size = sizeof surface};
    REQUIRE(rutile_surface_map_pick(v->surfaces.map, pixel_at(x, width), pixel_at(y, height), &surface, error));
    if (surface.part < v->parts.survey->part_count) *reply = describe(v->parts.survey, &surface);
    return RUTILE_OK;
}
