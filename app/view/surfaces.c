#include "view/surfaces.h"

#include "base/array.h"
#include "view/document/flags.h"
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

/* All that decides which part a pixel shows. Materials and light do not, so a change of those keeps the map. */
static json_t *list_causes(const viewer *v, json_t *shot) {
    static const char *const options[] = {"part", "metal", "gem", "accent", "env", "env-rotate", "env-strength"};
    json_t *tree = allocated(json_copy(document_tree(&v->document))), *hidden = allocated(json_array());
    json_object_del(tree, "materials");
    json_object_del(tree, "light");
    for (size_t i = 0; i < COUNT_OF(options); i++) tree_set_option(&tree, options[i], NULL);
    for (uint32_t i = 0; v->parts.survey && i < v->parts.survey->part_count; i++)
        json_array_append_new(hidden, json_boolean(v->parts.survey->parts[i].is_hidden));
    return json_pack("[o, o, O?, i, i, I]", tree, hidden, shot, (int)v->view_options.width, (int)v->view_options.height,
                     (json_int_t)v->files_serial);
}

static void make_map(viewer *v, rutile_session *session, const rutile_render_desc *desc, json_t *shot) {
    uint64_t revision = v->requested.trace;
    mutex_unlock(&v->lock);
    rutile_surface_map *map;
    rutile_session_map_surfaces(session, desc, &map, NULL); /* the picture has failed likewise, and shows the error */
    payload png = map ? encode(map) : (payload){0};
    mutex_lock(&v->lock);
    png.serial = map ? revision : 0;
    png.about = json_incref(shot);
    payload_replace(&v->surfaces.png, png);
    rutile_surface_map_destroy(v->surfaces.map);
    v->surfaces.map = map;
}

void surfaces_make(viewer *v, rutile_session *session, const rutile_render_desc *desc) {
    uint64_t revision = v->requested.trace;
    json_t *shot = v->shared_picture ? describe_shot(rutile_picture_shot(v->shared_picture->picture)) : NULL;
    json_t *causes = list_causes(v, shot);
    if (!v->surfaces.map || !json_equal(causes, v->surfaces.depends_on)) make_map(v, session, desc, shot);
    json_replace(&v->surfaces.depends_on, causes);
    json_decref(shot);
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
