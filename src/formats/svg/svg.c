#include "formats/svg/svg.h"

#include "base/digest.h"
#include "base/file.h"
#include "formats/svg/draw.h"
#include "formats/svg/outlines.h"
#include "scene/checks.h"
#include "scene/defaults.h"
#include "scene/raster.h"

#include <stdlib.h>

/* Lengths are in units of the page's longer side, from the centre of the ink, with Y up. */
typedef struct svg_artwork {
    scene_lettering lettering;
    box2 page;
    point2 ink_size;
    double pixel; /* the length of a CSS pixel */
} svg_artwork;

bool path_is_svg(const char *path) { return path_has_ending(path, ".svg") || path_has_ending(path, ".svgz"); }

static svg_artwork convert(svg_reader *r, byte_span file) {
    svg_parse(r, file);
    svg_cascade(r);
    svg_drawing drawing = svg_draw(r);
    if (r->is_stencil) layer_make_stencil(r, &drawing.patches);
    extent ink = layer_extent(&drawing.patches);
    if (!(ink.low.x < ink.high.x))
        svg_fail(r, "nothing is drawn on its page%s%s", r->left_out ? ": " : "", r->left_out ?: "");
    svg_artwork art = {0};
    if (r->status == RUTILE_OK) {
        point2 centre = 0.5 * (ink.low + ink.high);
        point2 low = (drawing.page.low - centre) / PAGE_SIDE, high = (drawing.page.high - centre) / PAGE_SIDE;
        art = (svg_artwork){svg_lettering(r, &drawing.patches, centre),
                            {{(float)low.x, (float)-high.y}, {(float)high.x, (float)-low.y}},
                            (ink.high - ink.low) / PAGE_SIDE,
                            drawing.pixel / PAGE_SIDE};
    }
    free(drawing.patches.items);
    return art;
}

static const char *name_of(const rutile_svg_desc *desc) { return desc->file ? desc->file : "the SVG"; }

static rutile_status convert_file(const rutile_svg_desc *desc, byte_span file, warning_list *warnings, svg_artwork *art,
                                  rutile_error *error) {
    svg_reader r = {.path = name_of(desc), .is_stencil = desc->stencil, .warnings = warnings, .error = error};
    *art = convert(&r, file);
    free(r.elements.items);
    arena_free(&r.memory);
    if (r.status != RUTILE_OK) lettering_free(&art->lettering);
    return r.status;
}

typedef struct cached_artwork {
    svg_artwork art;
    warning_list warnings;
} cached_artwork;

static void destroy_cached(void *object) {
    cached_artwork *cached = object;
    lettering_free(&cached->art.lettering);
    warnings_free(&cached->warnings);
    free(cached);
}

static rutile_status convert_through_cache(rutile_scene *scene, const rutile_svg_desc *desc, byte_span file,
                                           svg_artwork *art, rutile_error *error) {
    uint64_t key = digest_text(DIGEST_WORDS(digest_text(0, "SVG"), desc->stencil), name_of(desc));
    key = digest_bytes(key, file.bytes, file.size);
    const cached_artwork *known = cache_find(scene->cache, key);
    if (!known) {
        cached_artwork *made = calloc(1, sizeof *made);
        if (!made) return FAIL_MEMORY(error);
        rutile_status status = convert_file(desc, file, &made->warnings, &made->art, error);
        if (status != RUTILE_OK) {
            destroy_cached(made);
            return status;
        }
        if (!cache_add(scene->cache, key, made, destroy_cached)) return FAIL_MEMORY(error);
        known = made;
    }
    warnings_add_all(&scene->warnings, &known->warnings);
    *art = known->art;
    art->lettering = (scene_lettering){0};
    return lettering_copy(&known->art.lettering, &art->lettering) ? RUTILE_OK : FAIL_MEMORY(error);
}

static rutile_status read_artwork(rutile_scene *scene, const rutile_svg_desc *desc, svg_artwork *art,
                                  rutile_error *error) {
    byte_span file = {desc->data, desc->data_size};
    if (desc->file) TRY(file_read(desc->file, &file, error));
    rutile_status status = scene->cache ? convert_through_cache(scene, desc, file, art, error)
                                        : convert_file(desc, file, &scene->warnings, art, error);
    if (desc->file) file_free(&file);
    return status;
}

static rutile_status check_desc(const rutile_svg_desc *desc, rutile_error *error) {
    if (!desc->file == !desc->data)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "an SVG needs a file or data, and not both");
    const field_range fields[] = {FIELD(desc, width, 0, MAX_LENGTH), FIELD(desc, height, 0, MAX_LENGTH),
                                  FIELD(desc, pixel_size, MIN_LENGTH, MAX_LENGTH), FIELD(desc, color, 0, 1)};
    return check_fields(fields, COUNT_OF(fields), error);
}

rutile_status svg_add_lettering(rutile_scene *scene, const rutile_svg_desc *desc, rutile_id *id, rutile_error *error) {
    TRY(check_desc(desc, error));
    svg_artwork art;
    TRY(read_artwork(scene, desc, &art, error));
    double scale = fmin(desc->width > 0 ? desc->width / art.ink_size.x : INFINITY,
                        desc->height > 0 ? desc->height / art.ink_size.y : INFINITY);
    if (isinf(scale)) scale = desc->pixel_size / art.pixel;
    for (size_t i = 0; i < art.lettering.glyphs.count; i++) {
        placed_glyph *glyph = &art.lettering.glyphs.items[i];
        glyph->size = (float)scale;
        if (desc->stencil) memcpy(glyph->color, desc->color, sizeof glyph->color);
    }
    return error_in_file(error, scene_add_lettering(scene, &art.lettering, id, error), "%s", name_of(desc));
}

rutile_status svg_add_image(rutile_scene *scene, const char *path, uint32_t longer_side, rutile_id *id,
                            rutile_error *error) {
    rutile_svg_desc desc = default_svg;
    desc.file = path;
    svg_artwork art;
    rutile_id lettering;
    TRY(read_artwork(scene, &desc, &art, error));
    TRY(error_in_file(error, scene_add_lettering(scene, &art.lettering, &lettering, error), "%s", path));
    rutile_status status = scene_add_curve_image(scene, lettering, art.page, longer_side, id, error);
    if (status != RUTILE_OK) lettering_free(&scene->letterings.items[--scene->letterings.count]);
    return status;
}
