/* A glyph rasteriser with exact area coverage. Each edge adds its signed area to the pixels that it crosses, and a
 * prefix sum along each row gives the coverage. */
#include "scene/raster.h"

#include "base/digest.h"
#include "base/error.h"
#include "scene/checks.h"
#include "scene/color.h"

#include <math.h>
#include <stdlib.h>

/* The tolerance for flattening a curve into lines, in pixels. */
#define FLATNESS 0.005
#define MIN_COVERAGE 1e-6 /* less is only rounding */
enum { MAX_LINES = 1024 };

typedef double dvec2 __attribute__((ext_vector_type(2)));

/* A lettering's point p is at origin + scale * (p.x, -p.y), in pixels. */
typedef struct pixel_map {
    dvec2 origin, scale;
} pixel_map;

typedef struct coverage {
    rutile_window window;
    float *steps; /* differences in coverage along each row; rows are width + 1 long */
} coverage;

static dvec2 mapped(pixel_map map, double x, double y) { return map.origin + (dvec2){x, -y} * map.scale; }
static double clamped(double value, double low, double high) { return fmin(fmax(value, low), high); }

/* The pixels of `within` that a box touches. */
static rutile_window pixels_of(box2 box, pixel_map map, rutile_window within) {
    dvec2 first = mapped(map, box.low[0], box.high[1]), last = mapped(map, box.high[0], box.low[1]);
    double right = (double)within.x + within.width, bottom = (double)within.y + within.height;
    double x = clamped(floor(first.x), within.x, right), y = clamped(floor(first.y), within.y, bottom);
    return (rutile_window){(uint32_t)x, (uint32_t)y, (uint32_t)(clamped(ceil(last.x), x, right) - x),
                           (uint32_t)(clamped(ceil(last.y), y, bottom) - y)};
}

static void add_row_piece(float *steps, uint32_t width, double left, double right, double height) {
    double span = fmax(right - left, 1e-9);
    right = left + span;
    steps[0] += (float)(height * clamped(-left / span, 0, 1));
    for (uint32_t x = (uint32_t)clamped(left, 0, width); x < width && x < right; x++) {
        double from = fmax(left, x), to = fmin(right, x + 1.0), share = height * (to - from) / (right - left);
        double middle = 0.5 * (from + to) - x;
        steps[x] += (float)(share * (1 - middle));
        steps[x + 1] += (float)(share * middle);
    }
}

static void add_line(const coverage *c, dvec2 from, dvec2 to) {
    double top = fmin(from.y, to.y), bottom = fmax(from.y, to.y);
    for (uint32_t y = (uint32_t)clamped(top, 0, c->window.height); y < c->window.height && y < bottom && top < bottom;
         y++) {
        double upper = fmax(top, y), lower = fmin(bottom, y + 1.0), slope = (to.x - from.x) / (to.y - from.y);
        double first = from.x + (upper - from.y) * slope, second = from.x + (lower - from.y) * slope;
        add_row_piece(c->steps + y * (c->window.width + (size_t)1), c->window.width, fmin(first, second),
                      fmax(first, second), from.y < to.y ? lower - upper : upper - lower);
    }
}

static void add_curve(const coverage *c, const glyph_curve *curve, const placed_glyph *glyph, pixel_map map) {
    const float *own[] = {curve->from, curve->control, curve->to};
    vec2 axis = circle_point(glyph->turn / 360) * glyph->size;
    dvec2 p[3];
    for (int i = 0; i < 3; i++)
        p[i] = mapped(map, glyph->position[0] + (double)axis.x * own[i][0] - (double)axis.y * own[i][1],
                      glyph->position[1] + (double)axis.y * own[i][0] + (double)axis.x * own[i][1]) -
               (dvec2){c->window.x, c->window.y};
    dvec2 bend = p[0] - 2 * p[1] + p[2], last = p[0];
    int lines = (int)fmin(1 + sqrt((fabs(bend.x) + fabs(bend.y)) / (4 * FLATNESS)), MAX_LINES);
    for (int i = 1; i <= lines; i++) {
        double t = (double)i / lines;
        dvec2 next = i == lines ? p[2] : p[0] + (2 * (p[1] - p[0]) + bend * t) * t;
        add_line(c, last, next);
        last = next;
    }
}

static double overlap(double pixel, double from, double to) { return fmax(fmin(pixel + 1, to) - fmax(pixel, from), 0); }

static float *pixel_at(const raster *r, uint32_t x, uint32_t y) {
    return r->rgba + 4 * ((size_t)(y - r->window.y) * r->window.width + x - r->window.x);
}

static void paint(const coverage *c, const placed_glyph *glyph, pixel_map map, const raster *onto, bool adds) {
    dvec2 first = mapped(map, glyph->clip[0], glyph->clip[3]), last = mapped(map, glyph->clip[2], glyph->clip[1]);
    const float *step = c->steps;
    for (uint32_t y = c->window.y; y < c->window.y + c->window.height; y++, step++) {
        float *pixel = pixel_at(onto, c->window.x, y);
        double winding = 0;
        for (uint32_t x = c->window.x; x < c->window.x + c->window.width; x++, pixel += 4) {
            winding += *step++;
            if (fabs(winding) < MIN_COVERAGE) continue;
            float alpha = glyph->color[3] *
                          (float)(fmin(fabs(winding), 1) * overlap(x, first.x, last.x) * overlap(y, first.y, last.y));
            for (int i = 0; i < 4; i++) pixel[i] += ((i < 3 ? glyph->color[i] : 1) - (adds ? 0 : pixel[i])) * alpha;
        }
    }
}

static rutile_window pixels_of_glyph(const scene_lettering *lettering, size_t index, pixel_map map,
                                     rutile_window within) {
    const placed_glyph *glyph = &lettering->glyphs.items[index];
    return pixels_of(glyph_bounds(glyph, outline_bounds(lettering, glyph->outline)), map, within);
}

/* The functions that draw return false when memory runs out. */
static bool draw_glyph(const scene_lettering *lettering, size_t index, pixel_map map, const raster *onto, bool adds) {
    const placed_glyph *glyph = &lettering->glyphs.items[index];
    coverage c = {.window = pixels_of_glyph(lettering, index, map, onto->window)};
    c.steps = array_zeroed((c.window.width + (size_t)1) * c.window.height, sizeof *c.steps);
    if (!c.steps) return false;
    glyph_outline outline = lettering->outlines.items[glyph->outline];
    for (uint32_t j = 0; j < outline.curve_count; j++)
        add_curve(&c, &lettering->curves.items[outline.first_curve + j], glyph, map);
    paint(&c, glyph, map, onto, adds);
    free(c.steps);
    return true;
}

static bool allocate_pixels(raster *r) {
    return (r->rgba = array_zeroed((size_t)r->window.width * r->window.height, 4 * sizeof *r->rgba));
}

/* Glyphs that abut are summed first. Laid over each other, they would let the background through at their seams. */
static bool draw_abutting(const scene_lettering *lettering, size_t first, size_t end, pixel_map map,
                          const raster *onto) {
    uint32_t left = UINT32_MAX, top = UINT32_MAX, right = 0, bottom = 0;
    for (size_t i = first; i < end; i++) {
        rutile_window w = pixels_of_glyph(lettering, i, map, onto->window);
        left = MIN(left, w.x), top = MIN(top, w.y);
        right = MAX(right, w.x + w.width), bottom = MAX(bottom, w.y + w.height);
    }
    raster sum = {.window = {left, top, right - left, bottom - top}};
    bool is_done = allocate_pixels(&sum);
    for (size_t i = first; is_done && i < end; i++) is_done = draw_glyph(lettering, i, map, &sum, true);
    for (uint32_t y = top; is_done && y < bottom; y++) {
        const float *from = pixel_at(&sum, left, y);
        float *to = pixel_at(onto, left, y);
        for (size_t i = 0; i < 4 * (size_t)sum.window.width; i++) to[i] = from[i] + to[i] * (1 - saturate(from[i | 3]));
    }
    free(sum.rgba);
    return is_done;
}

/* Allocates the raster's pixels and draws the lettering. */
static bool draw(const scene_lettering *lettering, pixel_map map, raster *onto) {
    bool is_done = allocate_pixels(onto);
    for (size_t first = 0, end; is_done && first < lettering->glyphs.count; first = end) {
        for (end = first + 1; end < lettering->glyphs.count && lettering->glyphs.items[end].abuts_previous;) end++;
        is_done = end > first + 1 ? draw_abutting(lettering, first, end, map, onto)
                                  : draw_glyph(lettering, first, map, onto, false);
    }
    return is_done;
}

static void store_straight(const float *rgba, size_t count, uint8_t *bytes) {
    for (size_t i = 0; i < 4 * count; i++) {
        float alpha = rgba[i | 3];
        bytes[i] =
            (uint8_t)(255 * (i % 4 == 3 ? saturate(alpha) : srgb_from_linear(rgba[i] / k_max(alpha, 1e-6f))) + 0.5f);
    }
}

/* False when memory runs out. */
static bool fill_image(const rutile_scene *scene, const scene_lettering *lettering, pixel_map map, rutile_id image) {
    uint32_t width = scene->images.items[image].width, height = scene->images.items[image].height;
    uint64_t key = !scene->cache ? 0
                                 : DIGEST_WORDS(digest_bytes(digest_text(0, "drawn image"), &map, sizeof map), width,
                                                DIGEST_ARRAY(lettering->curves), DIGEST_ARRAY(lettering->outlines),
                                                DIGEST_ARRAY(lettering->glyphs));
    if (scene_recall_image(scene, image, key)) return true;
    raster drawn = {.window = {0, 0, width, height}};
    bool is_drawn = draw(lettering, map, &drawn);
    if (is_drawn) {
        store_straight(drawn.rgba, (size_t)width * height, scene_image_rgba(scene, image));
        scene_remember_image(scene, image, key);
    }
    free(drawn.rgba);
    return is_drawn;
}

static rutile_status add_drawn_image(rutile_scene *scene, rutile_id lettering, pixel_map map, uint32_t width,
                                     uint32_t height, rutile_id *image, rutile_error *error) {
    rutile_id added;
    TRY(scene_add_image(scene, width, height, &added, error));
    if (!fill_image(scene, &scene->letterings.items[lettering], map, added)) {
        scene_drop_last_image(scene);
        return FAIL_MEMORY(error);
    }
    if (image) *image = added;
    return RUTILE_OK;
}

rutile_status scene_add_lettering_image(rutile_scene *scene, rutile_id lettering, float density, rutile_id *image,
                                        float bounds[4], rutile_error *error) {
    TRY(check_needed_id("lettering", lettering, scene->letterings.count, error));
    TRY(check_range("density", density, MIN_LENGTH, MAX_LENGTH, error));
    box2 box = lettering_bounds(&scene->letterings.items[lettering]);
    double left = floor((double)box.low[0] * density), top = ceil((double)box.high[1] * density);
    double width = clamped(ceil((double)box.high[0] * density) - left, 1, 1e12),
           height = clamped(top - floor((double)box.low[1] * density), 1, 1e12);
    TRY(check_image_size((uint64_t)width, (uint64_t)height, error));
    TRY(add_drawn_image(scene, lettering, (pixel_map){{-left, top}, density}, (uint32_t)width, (uint32_t)height, image,
                        error));
    const double edges[] = {left, top - height, left + width, top};
    for (int i = 0; bounds && i < 4; i++) bounds[i] = (float)(edges[i] / density);
    return RUTILE_OK;
}

rutile_status scene_add_curve_image(rutile_scene *scene, rutile_id lettering, box2 page, uint32_t longer_side,
                                    rutile_id *image, rutile_error *error) {
    dvec2 size = {page.high[0] - page.low[0], page.high[1] - page.low[1]};
    dvec2 pixels = size * (longer_side / fmax(size.x, size.y));
    pixels = (dvec2){fmax(rint(pixels.x), 1), fmax(rint(pixels.y), 1)};
    pixel_map map = {.scale = pixels / size};
    map.origin = -mapped(map, page.low[0], page.high[1]);
    TRY(add_drawn_image(scene, lettering, map, (uint32_t)pixels.x, (uint32_t)pixels.y, image, error));
    scene_image *added = &scene->images.items[scene->images.count - 1];
    added->has_curves = true;
    added->lettering = lettering;
    added->page = page;
    return RUTILE_OK;
}

rutile_status scene_add_overlay(rutile_scene *scene, const rutile_overlay_desc *desc, rutile_error *error) {
    TRY(check_needed_id("lettering", desc->lettering, scene->letterings.count, error));
    const field_range fields[] = {FIELD(desc, anchor, 0, 1), FIELD(desc, offset, -MAX_LENGTH, MAX_LENGTH),
                                  FIELD(desc, frame_height, 0, MAX_LENGTH)};
    TRY(check_fields(fields, COUNT_OF(fields), error));
    return ARRAY_PUSH(scene->overlays, *desc) ? RUTILE_OK : FAIL_MEMORY(error);
}

/* The baseline lands on a pixel's edge, which keeps small text crisp. */
static pixel_map map_of(const rutile_overlay_desc *overlay, box2 box, dvec2 frame) {
    pixel_map map = {.scale = overlay->frame_height > 0 ? frame.y / overlay->frame_height : 1};
    dvec2 anchor = {overlay->anchor[0], overlay->anchor[1]}, offset = {overlay->offset[0], overlay->offset[1]};
    dvec2 in_box = mapped(map, box.low[0], box.high[1]) * (1 - anchor) + mapped(map, box.high[0], box.low[1]) * anchor;
    dvec2 origin = frame * anchor + offset * map.scale - in_box;
    map.origin = (dvec2){round(origin.x), round(origin.y)};
    return map;
}

rutile_status draw_overlays(const rutile_scene *scene, uint32_t width, uint32_t height, rutile_window window,
                            raster_list *drawn, rutile_error *error) {
    for (size_t i = 0; i < scene->overlays.count; i++) {
        const scene_lettering *lettering = &scene->letterings.items[scene->overlays.items[i].lettering];
        box2 box = lettering_bounds(lettering);
        pixel_map map = map_of(&scene->overlays.items[i], box, (dvec2){width, height});
        map.origin -= (dvec2){window.x, window.y};
        if (!ARRAY_PUSH(*drawn,
                        (raster){.window = pixels_of(box, map, (rutile_window){0, 0, window.width, window.height})}) ||
            !draw(lettering, map, &drawn->items[drawn->count - 1]))
            return FAIL_MEMORY(error);
    }
    return RUTILE_OK;
}

void rasters_free(raster_list *rasters) {
    for (size_t i = 0; i < rasters->count; i++) free(rasters->items[i].rgba);
    free(rasters->items);
    *rasters = (raster_list){0};
}
